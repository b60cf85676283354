// Plays the clips that the game synthesises.

/** @type {AudioBuffer[]} */
const clips = [];
/** Made at the first gesture, since browsers keep one that is made sooner silent. @type {AudioNode | undefined} */
let output;

function wake() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (!output) {
    const context = new AudioContext();
    output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
    output.connect(context.destination);
  }
  /** @type {AudioContext} */ (output.context).resume().catch(() => {});
}

for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, wake, true);

/** @param {Float32Array<ArrayBuffer>} data The sample rate, then the samples. */
export function addClip(data) {
  const clip = new AudioBuffer({ sampleRate: data[0], length: data.length - 1 });
  clip.copyToChannel(data.subarray(1), 0);
  clips.push(clip);
}

/** @param {Float32Array} voice As `Voice` in `src/app/platform`. */
export function playClip([clip, gain, pan, playbackRate]) {
  // A gamepad's press allows sound but sends no event.
  if (!output && navigator.userActivation?.hasBeenActive) wake();
  if (output?.context.state !== "running") return;
  const { context } = output;
  const source = new AudioBufferSourceNode(context, { buffer: clips[clip], playbackRate });
  source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(output);
  source.start();
}
