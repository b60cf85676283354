//! Where Tiled's JSON is arranged differently from its XML.

use super::element::Element;

/// Rearranges a whole map, tileset or template.
pub fn file(mut root: Element) -> Element {
    let kind = root.take("type").unwrap_or_else(|| {
        let has = |name| root.get(name).is_some();
        match (has("orientation"), has("tilewidth")) {
            (true, _) => "map",
            (false, true) => "tileset",
            (false, false) => "JSON",
        }
        .to_owned()
    });
    root.name = kind;
    rearrange(&mut root);
    root
}

fn rearrange(element: &mut Element) {
    element.name = tmx_name(element);
    gather(element, "properties", "property");
    gather(element, "animation", "frame");
    gather(element, "wangsets", "wangset");
    image(element);
    match element.name.as_str() {
        "layer" => layer_data(element),
        "chunk" => element.text = cells(element),
        "object" => shape(element),
        "wangtile" => element.attributes.push(("wangid".into(), std::mem::take(&mut element.text))),
        "properties" | "animation" => return,
        _ => {}
    }
    element.children.iter_mut().for_each(rearrange);
}

fn tmx_name(element: &mut Element) -> String {
    match element.name.as_str() {
        "tilesets" => "tileset".into(),
        "tiles" => "tile".into(),
        "objects" => "object".into(),
        "chunks" => "chunk".into(),
        "colors" => "wangcolor".into(),
        "wangtiles" => "wangtile".into(),
        "layers" => match element.take("type") {
            Some(kind) if kind != "tilelayer" => kind,
            _ => "layer".into(),
        },
        _ => std::mem::take(&mut element.name),
    }
}

/// Puts the items of a list inside an element of the list's name.
fn gather(element: &mut Element, list: &str, item: &str) {
    let mut items = element.take_children(list);
    if let Some(first) = items.first() {
        let mut wrapper = Element::new(list, first.line);
        items.iter_mut().for_each(|child| child.name = item.into());
        wrapper.children = items;
        element.children.push(wrapper);
    }
}

fn image(element: &mut Element) {
    let Some(source) = element.take("image") else {
        return;
    };
    let mut image = Element::new("image", element.line).with("source", source);
    for (json, xml) in [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")] {
        if let Some(value) = element.take(json) {
            image.set(xml, value);
        }
    }
    element.children.push(image);
}

fn layer_data(layer: &mut Element) {
    let mut data = Element::new("data", layer.line);
    for name in ["encoding", "compression"] {
        data.set(name, layer.take(name).unwrap_or_default());
    }
    data.text = cells(layer);
    data.children = layer.take_children("chunks");
    layer.children.push(data);
}

/// Base64 comes as a string, and a list of numbers has already been made text.
fn cells(holder: &mut Element) -> String {
    (holder.take("data")).unwrap_or_else(|| std::mem::take(&mut holder.text))
}

fn shape(object: &mut Element) {
    for name in ["ellipse", "capsule", "point"] {
        if object.take(name).as_deref() == Some("true") {
            object.children.push(Element::new(name, object.line));
        }
    }
    for name in ["polygon", "polyline"] {
        let pair = |point: &Element| ["x", "y"].map(|axis| point.get(axis).unwrap_or("0")).join(",");
        let points: Vec<_> = object.take_children(name).iter().map(pair).collect();
        if !points.is_empty() {
            let shape = Element::new(name, object.line).with("points", points.join(" "));
            object.children.push(shape);
        }
    }
}
