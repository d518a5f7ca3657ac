// A Plotly figure whose frames are layers, with a slider that glides between them in the browser.

const GLIDE_MS = 450;
const PLAY_MS = 1000;
const SETTLE_MS = 250;
const FULL_SIZE_WIDTH = 560; // labels were placed for about this width
const NARROW_FONT = 12;
const WHOLE = [0, 1, 0, 1];

function loadPlotly(route) {
  window.senseAtlasPlotly ??= new Promise((resolve, reject) => {
    // Behind a proxy the app may lie under any path. Streamlit's own script says which.
    const [base] = document.querySelector('script[src*="static/js/"]').src.split("static/js/");
    const script = Object.assign(document.createElement("script"), { src: base + route });
    script.onload = () => resolve(window.Plotly);
    script.onerror = reject;
    document.head.append(script);
  });
  return window.senseAtlasPlotly;
}

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

class LayerMap {
  constructor(parent) {
    this.root = element(parent, "div", { className: "sa-map" });
    this.plot = element(this.root, "div", { className: "sa-plot" });
    const bar = element(this.root, "div", { className: "sa-layers" });
    this.play = element(bar, "button", { textContent: "▶", ariaLabel: "Play through the layers" });
    this.caption = element(bar, "output");
    this.slider = element(bar, "input", { type: "range", min: 0, ariaLabel: "Layer" });
    this.outside = element(bar, "button", { textContent: "Marked use out of view", hidden: true });
    this.outside.onclick = () => this.zoomTo(WHOLE);
    this.hidden = new Set(); // the names of the groups that were switched off in the legend
    this.root.inert = true; // until there is something to draw
    const save = element(bar, "button", { textContent: "SVG", ariaLabel: "Download as SVG" });
    this.places = new Map(); // row -> [x, y], as now drawn
    // On a touch screen a swipe scrolls the page, until a tool is chosen.
    this.tool = matchMedia("(pointer: coarse)").matches ? false : "lasso";
    this.slider.oninput = () => (this.stop(), this.choose(Number(this.slider.value)));
    this.play.onclick = () => (this.timer ? this.stop() : this.start());
    save.onclick = () => this.save();
    new ResizeObserver(() => this.data && this.root.isConnected && this.draw()).observe(this.plot);
    // The theme can change without a rerun.
    const watchTheme = setInterval(() => {
      if (!this.root.isConnected) clearInterval(watchTheme);
      else if (this.data && this.theme().paper !== this.paper) this.draw();
    }, 500);
    addEventListener("popstate", () => this.data && this.root.isConnected && this.follow());
    this.plot.addEventListener("pointerdown", ({ target }) => target.matches(".nsewdrag") && this.hold());
    // A context menu swallows the button's release.
    for (const ending of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(ending, () => this.release());
  }

  // A redraw would wipe out a half-drawn loop, so the picture stands still under the hand.
  hold() {
    clearTimeout(this.releasing);
    this.isHeld = true;
  }

  release() {
    if (!this.isHeld) return;
    clearTimeout(this.releasing);
    // Plotly reports a loop a moment after it ends.
    this.releasing = setTimeout(() => {
      this.isHeld = false;
      if (!this.isBehind || !this.root.isConnected) return;
      this.isBehind = false;
      this.draw();
      this.glide();
    }, SETTLE_MS);
  }

  putOffIfHeld() {
    this.isBehind ||= this.isHeld;
    return this.isHeld;
  }

  // The address holds the layer and the zoom, so Back and a reload bring them back.
  readAddress() {
    const given = new URLSearchParams(location.search);
    const zoom = (given.get("zoom") ?? "").split(",").map(parseFloat);
    const layer = /^\d+$/.test(given.get("layer") ?? "") ? Number(given.get("layer")) : null;
    return { chosenLayer: layer, zoom: zoom.length === 4 && zoom.every(isFinite) ? zoom : WHOLE };
  }

  writeAddress(name, value) {
    const address = new URL(location.href);
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
    history.replaceState(history.state, "", address);
    // The server makes the exports, so it is told once the hand has come to rest.
    clearTimeout(this.telling);
    this.telling = setTimeout(() => dispatchEvent(new PopStateEvent("popstate")), SETTLE_MS);
  }

  follow() {
    const wanted = this.readAddress();
    if (wanted.chosenLayer === this.chosenLayer && `${wanted.zoom}` === `${this.zoom}`) return;
    Object.assign(this, wanted);
    this.draw();
    this.glide();
  }

  save() {
    const { word, model } = this.data;
    const text = `“${word}” at ${this.title.toLowerCase()} of ${model}`.replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`);
    const { layout, data, clientWidth: width, clientHeight: height } = this.plot;
    const titled = { ...layout, title: { text, font: { size: 15 } }, margin: { ...layout.margin, t: 44 } };
    const filename = `${word}-layer-${this.layer}`;
    this.Plotly.downloadImage({ data, layout: titled }, { format: "svg", filename, width, height });
  }

  get layer() {
    return Math.min(this.chosenLayer ?? Infinity, this.data.figure.frames.length - 1);
  }

  get title() {
    return this.data.figure.titles[this.layer];
  }

  theme() {
    const read = (name) => getComputedStyle(this.root).getPropertyValue(`--st-${name}`).trim();
    return { ink: read("text-color"), paper: read("background-color"), font: read("font") };
  }

  update(Plotly, data, send) {
    this.root.inert = false;
    if (data.word !== this.data?.word) {
      this.places.clear();
      // The page may mount the map anew, so what is hidden is kept outside it.
      const kept = window.senseAtlasHidden;
      this.hidden = kept?.word === data.word ? kept.names : new Set();
    }
    Object.assign(this, { Plotly, data, send }, this.readAddress());
    this.slider.max = data.figure.frames.length - 1;
    this.draw();
    this.glide();
  }

  labels() {
    const tint = this.paper.match(/^#(..)(..)(..)$/)?.slice(1).map((hex) => parseInt(hex, 16));
    const bgcolor = tint ? `rgba(${tint},0.72)` : this.paper;
    const all = this.data.figure.frames[this.layer].layout.annotations;
    const labels = all.map((label) => ({ ...label, bgcolor }));
    return this.plot.clientWidth < FULL_SIZE_WIDTH ? this.narrowed(labels) : labels;
  }

  // Only the senses' names, large enough to read, each moved until it is clear of the others.
  narrowed(labels) {
    const placed = [];
    const line = (1.7 * NARROW_FONT) / this.plot.clientHeight;
    for (const label of labels.filter(({ font }) => font.weight > 400)) {
      const half = Math.min(0.5, (0.31 * NARROW_FONT * label.text.length) / this.plot.clientWidth);
      const x = Math.min(Math.max(label.x, half), 1 - half);
      const isClear = (y) =>
        y > line / 2 &&
        y < 1 - line / 2 &&
        placed.every((other) => Math.abs(other.y - y) >= line || Math.abs(other.x - x) >= other.half + half);
      const y = [0, 1, -1, 2, -2, 3, -3].map((step) => label.y + step * line).find(isClear) ?? label.y;
      placed.push({ ...label, x, y, half, font: { ...label.font, size: NARROW_FONT } });
    }
    return placed;
  }

  // Where each trace's points are, a share `t` of the way from `from` to the chosen layer.
  positions(from, t) {
    const goals = this.data.figure.frames[this.layer].data;
    const places = this.data.figure.data.map((trace, index) =>
      trace.customdata.map((row, i) => {
        const goal = [goals[index].x[i], goals[index].y[i]];
        const start = from.get(row) ?? goal;
        const place = goal.map((value, axis) => start[axis] + (value - start[axis]) * t);
        this.places.set(row, place);
        return place;
      }),
    );
    const axis = (n) => places.map((points) => points.map((point) => point[n]));
    return { x: axis(0), y: axis(1) };
  }

  draw() {
    if (this.putOffIfHeld()) return;
    const { ink, paper, font } = this.theme();
    this.paper = paper;
    const selected = new Set(this.data.selected);
    const { x, y } = this.positions(new Map(this.places), 0);
    const traces = structuredClone(this.data.figure.data).map((trace, index) => ({
      ...trace,
      x: x[index],
      y: y[index],
      visible: trace.showlegend && this.hidden.has(trace.name) ? "legendonly" : true,
      selectedpoints:
        selected.size && trace.marker.symbol !== "star"
          ? trace.customdata.flatMap((row, i) => (selected.has(row) ? [i] : []))
          : null,
    }));
    const layout = {
      ...structuredClone(this.data.figure.layout),
      width: this.plot.clientWidth,
      height: this.plot.clientHeight,
      xaxis: { visible: false, range: this.zoom.slice(0, 2) },
      yaxis: { visible: false, range: this.zoom.slice(2) },
      dragmode: this.tool,
      annotations: this.labels(),
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      font: { color: ink, family: font },
      hoverlabel: { align: "left", bgcolor: paper, font: { color: ink, size: 13 } },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#888", activecolor: ink },
    };
    const whole = { name: "Whole map", icon: this.Plotly.Icons.home, click: () => this.zoomTo(WHOLE) };
    const modeBarButtons = [["lasso2d", "zoom2d", "pan2d", whole]];
    const config = { displaylogo: false, doubleClick: false, showTips: false, modeBarButtons };
    this.Plotly.react(this.plot, traces, layout, this.tool ? config : { ...config, displayModeBar: true });
    if (this.listening) return;
    this.listening = true;
    const pick = (event) => this.send(event.points.map((point) => point.customdata));
    this.plot.on("plotly_selected", (event) => (event?.lassoPoints ? pick(event) : null));
    this.plot.on("plotly_click", pick);
    this.plot.on("plotly_restyle", () => {
      const off = this.plot.data.filter((trace) => trace.visible === "legendonly");
      this.hidden = new Set(off.map((trace) => trace.name));
      window.senseAtlasHidden = { word: this.data.word, names: this.hidden };
    });
    this.plot.on("plotly_deselect", () => this.send([]));
    this.plot.on("plotly_doubleclick", () => (this.tool === "lasso" ? this.send([]) : this.zoomTo(WHOLE)));
    this.plot.on("plotly_relayout", (change) => {
      const { xaxis, yaxis, dragmode } = this.plot.layout;
      this.tool = dragmode;
      if (Object.keys(change).some((key) => key.includes(".range"))) {
        this.zoomTo([...xaxis.range, ...yaxis.range].map((edge) => Number(edge.toFixed(4))));
      }
    });
  }

  zoomTo(zoom) {
    this.zoom = zoom;
    this.writeAddress("zoom", zoom === WHOLE ? null : zoom.join(","));
    if (zoom === WHOLE) this.draw();
    this.warnIfOutside();
  }

  // A star, or the one use in question, that the zoom has left behind.
  warnIfOutside() {
    const [left, right, bottom, top] = this.zoom;
    const goals = this.data.figure.frames[this.layer].data;
    const sole = this.data.selected.length === 1 ? this.data.selected[0] : null;
    const isOutside = (x, y) => x < left || x > right || y < bottom || y > top;
    this.outside.hidden = !this.data.figure.data.some((trace, index) =>
      trace.customdata.some(
        (row, i) => (trace.marker.symbol === "star" || row === sole) && isOutside(goals[index].x[i], goals[index].y[i]),
      ),
    );
  }

  glide() {
    this.slider.value = this.layer;
    this.caption.textContent = this.title;
    this.warnIfOutside();
    cancelAnimationFrame(this.animation);
    const from = new Map(this.places);
    const shown = new Map(this.plot.layout.annotations.map((label) => [label.text, { ...label }]));
    const labels = this.labels();
    const goals = this.data.figure.frames[this.layer].data;
    const isThere = goals.every((goal, i) => goal.x.every((x, j) => Math.abs(x - this.plot.data[i].x[j]) < 1e-6));
    const isInstant = isThere || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const began = performance.now();
    const step = () => {
      if (this.putOffIfHeld()) return;
      const share = isInstant ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MS);
      const t = share * share * (3 - 2 * share);
      const annotations = labels.map((label) => {
        const old = shown.get(label.text);
        if (!old) return { ...label, opacity: t };
        return { ...label, x: old.x + (label.x - old.x) * t, y: old.y + (label.y - old.y) * t };
      });
      this.Plotly.update(this.plot, this.positions(from, t), { annotations });
      this.root.setAttribute("aria-busy", share < 1);
      if (share < 1) this.animation = requestAnimationFrame(step);
      else this.root.dataset.layer = this.layer;
    };
    step();
  }

  choose(layer) {
    this.chosenLayer = layer;
    this.writeAddress("layer", layer);
    this.glide();
  }

  start() {
    const last = Number(this.slider.max);
    this.play.textContent = "❚❚";
    this.choose(this.layer === last ? 0 : this.layer + 1);
    this.timer = setInterval(() => {
      if (this.layer < last && this.root.isConnected) this.choose(this.layer + 1);
      else this.stop();
    }, PLAY_MS);
  }

  stop() {
    this.timer = clearInterval(this.timer);
    this.play.textContent = "▶";
  }
}

export default function ({ data, parentElement, setStateValue }) {
  // The frame takes its room at once, so that the page does not jump when Plotly arrives.
  parentElement.layerMap ??= new LayerMap(parentElement);
  const send = (value) => setStateValue("event", { value, at: Date.now() });
  loadPlotly(data.script).then((Plotly) => parentElement.layerMap.update(Plotly, data, send));
}
