// Plays the clips that the game synthesises.

/** @type {AudioBuffer[]} */
const clips = [];
/** Made at the first gesture, since browsers keep one that is made sooner silent. @type {AudioNode | undefined} */
let output;

function wake() {
  if (document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  if (!output) {
    const context = new AudioContext();
    output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
    output.connect(context.destination);
  }
  /** @type {AudioContext} */ (output.context).resume().catch(() => {});
}

for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, wake, true);
document.addEventListener("visibilitychange", () => {
  if (!output) return;
  if (document.hidden) /** @type {AudioContext} */ (output.context).suspend().catch(() => {});
  else wake();
});

/** The output, if it is playing. */
function running() {
  // A gamepad's press allows sound but sends no event.
  if (!output && navigator.userActivation?.hasBeenActive) wake();
  return output?.context.state === "running" ? output : undefined;
}

/** The seconds for which it has played, as the bytes of one number. */
export function soundClock() {
  const context = running()?.context;
  return context && new Uint8Array(Float64Array.of(context.currentTime).buffer);
}

/** @param {Float32Array<ArrayBuffer>} data The sample rate, then the samples. */
export function addClip(data) {
  const clip = new AudioBuffer({ sampleRate: data[0], length: data.length - 1 });
  clip.copyToChannel(data.subarray(1), 0);
  clips.push(clip);
}

/** @param {Float64Array} voice As `Voice` in `src/app/sound`. */
export function playClip([clip, gain, pan, playbackRate, start, hold, release]) {
  const speaker = running();
  if (!speaker) return;
  const { context } = speaker;
  const source = new AudioBufferSourceNode(context, { buffer: clips[clip], playbackRate });
  const envelope = new GainNode(context, { gain });
  source.connect(envelope).connect(new StereoPannerNode(context, { pan })).connect(speaker);
  source.start(start);
  if (hold === Infinity) return;
  envelope.gain.setTargetAtTime(0, start + hold, release);
  source.stop(start + hold + 8 * release);
}
