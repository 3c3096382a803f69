// Shows the frame that belongs to a lab's controls, plays its player, and asks the kernel for the
// frames that may come next. It reads the controls here in the browser, so a frame that it holds
// needs no trip to the kernel, and it knows a frame that comes late from the present one.
const NEAR = 2; // places on each side of the main slider and the player, prepared while in view
const ATTENTION = 6000; // ms after a touch of a slider, in which the rest of it is prepared
const SLOW = 500; // ms; an answer that takes longer means that the kernel has enough to do

const keyOf = (state) => JSON.stringify(state, (_, x) => (typeof x === "number" ? +x.toFixed(9) : x));
const urlOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

// One of the lab's controls. A slider's places are counted from 0.
class Control {
  constructor(about, model, button) {
    Object.assign(this, about, { model, button });
  }
  get state() {
    return this.model.get(this.trait);
  }
  get scale() {
    if (this.trait === "index") return [0, this.model.get("_options_labels").length - 1, 1];
    return ["min", "max", "step"].map((name) => this.model.get(name));
  }
  placeOf(state) {
    const [min, , step] = this.scale;
    return Math.round((state - min) / step);
  }
  stateAt(place) {
    const [min, , step] = this.scale;
    return min + place * step;
  }
  get place() {
    return this.placeOf(this.state);
  }
  get last() {
    return this.placeOf(this.scale[1]);
  }
  // The places within reach, nearest first. After a player's last place comes its first.
  around(reach) {
    const { place, last } = this;
    const places = [];
    for (let d = 1; d <= Math.min(reach, last); d++) places.push(this.button ? (place + d) % (last + 1) : place + d, place - d);
    return places.filter((each) => each >= 0 && each <= last);
  }
}

async function render({ model, el }) {
  const setup = model.get("setup");
  const find = (id) => id && model.widget_manager.get_model(id);
  const controls = await Promise.all(setup.controls.map(async (c) => new Control(c, await find(c.id), await find(c.play))));
  const player = controls.find((control) => control.button);
  const main = controls.find((control) => control.slides && !control.button);

  el.classList.add("artlab-viewer");
  const picture = add(el, "div", { className: "artlab-picture" });
  const image = add(picture, "img", { draggable: false });
  const caption = add(add(el, "div", { className: "artlab-caption" }), "p", { className: "mathjax_ignore" });
  caption.setAttribute("role", "status");
  if (setup.clickable) takeClicks(picture, image, (point) => model.send({ point }));

  const frames = new Map();
  const ended = new AbortController();
  let edition, lab, inView, showing = [], decoded, timer, animation;
  let active = main ?? player, touched = -Infinity, asked = null, restUntil = 0, movedAt = 0;

  const playing = () => player?.button.get("value");
  const frameAt = (moved, place) => frames.get(keyOf(controls.map((c) => (c === moved ? c.stateAt(place) : c.state))));

  function hold(frame) {
    if (frame.edition < edition) return;
    if (frame.edition !== edition) {
      frames.clear();
      restUntil = performance.now() + 150; // another click or stroke may be on its way
    }
    edition = frame.edition;
    const key = keyOf(frame.state);
    frames.delete(key);
    frames.set(key, frame);
    const present = frameAt();
    if (frames.size > setup.held) frames.delete([...frames].find(([, old]) => old !== present)[0]);
  }

  // In play the background goes behind the image, and is loaded once. At rest it must copy whole.
  function layers({ svg }) {
    const [back, front] = svg.split("<!---->");
    return playing() && front ? [`${back}</svg>`, back.split("\n", 1) + front] : ["", svg];
  }

  function draw(frame) {
    el.dataset.state = frame.svg ? "ready" : "failed";
    const [back, front] = layers(frame);
    if (back !== showing[0]) image.style.backgroundImage = back && `url("${urlOf(back)}")`;
    if (front && front !== showing[1]) image.src = urlOf(front);
    showing = [back, front];
    if (caption.textContent !== frame.caption) caption.textContent = image.alt = frame.caption;
  }

  function show() {
    const frame = frameAt();
    if (frame) draw(frame);
    else el.dataset.state = "waiting";
    el.setAttribute("aria-busy", !frame);
    clearTimeout(timer);
    timer = setTimeout(prepare); // after the picture is on its way to the screen
  }

  // The sliders whose frames are worth having now, each with its places in the order of need.
  function wishes() {
    if (playing()) return [[player, Array.from({ length: player.last + 1 - player.place }, (_, d) => player.place + d).slice(0, 30)]];
    if (!inView || !frameAt()?.svg || !model.get("shown").ahead) return [];
    const attended = performance.now() < touched + ATTENTION && lab.matches(":hover, :focus-within");
    const near = [active, main, player].filter(Boolean).map((control) => [control, control.around(NEAR)]);
    return attended ? [near[0], [active, active.around(setup.held).slice(0, setup.held - 20)], ...near] : near;
  }

  function prepare() {
    const wanted = wishes();
    if (asked === null) ask(wanted);
    // The browser keeps a picture ready for as long as an Image has its address.
    const next = wanted.slice(0, 1).flatMap(([control, places]) => places.slice(0, 2).map((place) => frameAt(control, place)));
    decoded = next.filter((frame) => frame?.svg).map((frame) => Object.assign(new Image(), { src: urlOf(layers(frame)[1]) }));
  }

  // One request at a time, so that a student's cell never waits behind a queue of them.
  function ask(wanted) {
    const rest = playing() ? 0 : restUntil - performance.now();
    for (const [control, places] of wanted) {
      const missing = [...new Set(places)].filter((place) => !frameAt(control, place));
      if (!missing.length) continue;
      if (rest > 0) return void (timer = setTimeout(prepare, rest));
      asked = performance.now();
      return model.send({ name: control.name, places: missing.slice(0, playing() ? 8 : control === player ? 2 : 1) });
    }
  }

  function receive(answer) {
    const now = performance.now();
    if (asked !== null && now - asked > SLOW) restUntil = now + Math.min(2 * (now - asked), ATTENTION);
    asked = null;
    if (answer.interrupted && playing()) pause();
    answer.frames.forEach(hold);
    if (playing()) ask(wishes()); // before drawing, so that the kernel works meanwhile
    show();
  }

  // In play the kernel only makes frames. It hears of the slider's place when play stops.
  function play(now) {
    if (!playing()) return;
    animation = requestAnimationFrame(play);
    if (player.place >= player.last || frameAt()?.svg === "") return pause();
    if (now - movedAt < player.interval - 8 || !frameAt(player, player.place + 1)) return;
    player.model.set("value", player.stateAt(player.place + 1));
    movedAt = Math.max(movedAt + player.interval, now - 33); // a step that is a little late is made up for
  }

  function pause() {
    player.model.save_changes();
    player.button.set("value", false);
    player.button.save_changes();
  }

  function toggled() {
    cancelAnimationFrame(animation);
    caption.setAttribute("aria-live", playing() ? "off" : "polite");
    if (playing() && player.place >= player.last) {
      player.model.set("value", player.stateAt(0));
      player.model.save_changes();
    }
    movedAt = performance.now();
    animation = requestAnimationFrame(play);
    show();
  }

  function attend({ target, type }) {
    const control = controls.find(({ name, slides }) => slides && target.closest(`.artlab-is-${name}`));
    if (control) [active, touched] = [control, performance.now()];
    if (playing() && type === "click" && target.closest("button")) {
      // The kernel must have the slider's place before it hears of Reset, or it would undo Reset.
      if (control === player) player.model.save_changes();
      else pause();
    }
    if (playing() && control === player && ["pointerdown", "keydown"].includes(type) && !target.closest("button")) pause();
    if (type === "focusin") fixHandles(lab);
    if (control) show();
  }

  const ruler = new ResizeObserver(([bar]) => el.style.setProperty("--controls", `${bar.contentRect.height}px`));
  image.onload = () => el.style.setProperty("--height", `${image.naturalHeight}px`);
  const watcher = new IntersectionObserver((changes) => {
    if (!lab && (lab = el.closest(".artlab-lab"))) {
      for (const type of ["pointerover", "pointerdown", "focusin", "keydown", "click"])
        lab.addEventListener(type, attend, { capture: true, signal: ended.signal });
      ruler.observe(lab.firstElementChild);
    }
    inView = lab && changes.at(-1).isIntersecting;
    fixHandles(lab);
    show();
  });
  watcher.observe(el);

  function arrived() {
    const frame = { ...model.get("shown") };
    hold(frame);
    // A handle that is dragged past the prepared frames has moved on before each one comes. Until
    // the pointer rests, the place that it has just left is nearer to the truth than an older one.
    // It is shown faded.
    if (frame.svg && !frameAt() && lab?.querySelector(".noUi-active, .ui-slider-handle.ui-state-active")) {
      draw(frame);
      void el.offsetWidth; // restarts the style's delay before it covers the picture
    }
    fixHandles(lab);
    show();
  }

  const listeners = [
    [model, "change:shown", arrived],
    [model, "msg:custom", receive],
    ...controls.map((control) => [control.model, `change:${control.trait}`, show]),
    ...(player ? [[player.button, "change:value", toggled]] : []),
  ];
  for (const [source, event, listener] of listeners) source.on(event, listener);
  arrived();
  return () => {
    if (playing()) pause();
    for (const [source, event, listener] of listeners) source.off(event, listener);
    ended.abort();
    watcher.disconnect();
    ruler.disconnect();
    clearTimeout(timer);
  };
}

// ipywidgets gives a slider's handle no name that a screen reader could say, and lets Notebook 7
// take its arrow keys.
function fixHandles(lab) {
  for (const handle of lab?.querySelectorAll(".noUi-handle, .ui-slider-handle") ?? []) {
    handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector(".widget-label").textContent);
    handle.dataset.lmSuppressShortcuts = "true";
  }
}

// A click or a tap, or arrow keys and Enter, send a point as shares of the width and height.
function takeClicks(picture, image, send) {
  const cross = add(picture, "span");
  let point;
  const place = (...shares) => {
    point = shares.map((share) => Math.min(1, Math.max(0, share)));
    [cross.style.left, cross.style.top] = point.map((share) => `${100 * share}%`);
  };
  place(0.25, 0.5);
  picture.tabIndex = 0;
  picture.setAttribute("role", "application");
  picture.setAttribute("aria-label", "Arrow keys move the pointer, and Enter clicks");
  picture.dataset.lmSuppressShortcuts = "true";
  picture.addEventListener("click", (event) => {
    const box = image.getBoundingClientRect();
    place((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
    send(point);
  });
  picture.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (way) place(point[0] + (10 * way[0]) / image.width, point[1] + (10 * way[1]) / image.height);
    else if (event.key === "Enter" || event.key === " ") send(point);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

export default { render };
