// Sounds are synthesised, so there is nothing to download.

/** @typedef {keyof typeof SOUNDS} SoundName */

const SETTLED_MS = 500;

/** Each note is [start in seconds, hertz, length in seconds, loudness]. */
const SOUNDS = {
  tile: [
    [0, 1100, 0.04, 0.25],
    [0.012, 520, 0.06, 0.25],
  ],
  draw: [[0, 330, 0.08, 0.14]],
  knock: [
    [0, 190, 0.12, 0.9],
    [0, 420, 0.05, 0.4],
    [0.17, 170, 0.14, 0.9],
    [0.17, 400, 0.05, 0.4],
  ],
  turn: [
    [0.15, 659, 0.3, 0.2],
    [0.3, 880, 0.5, 0.2],
  ],
  whistle: [
    [0, 740, 0.14, 0.07],
    [0, 932, 0.14, 0.06],
    [0.17, 740, 0.55, 0.08],
    [0.17, 932, 0.55, 0.07],
    [0.17, 1109, 0.5, 0.04],
  ],
  win: [
    [0.2, 523, 0.25, 0.2],
    [0.35, 659, 0.25, 0.2],
    [0.5, 784, 0.25, 0.2],
    [0.7, 659, 1.2, 0.12],
    [0.7, 784, 1.2, 0.12],
    [0.7, 1047, 1.4, 0.2],
  ],
  chat: [[0, 988, 0.15, 0.1]],
  end: [
    [0.2, 523, 0.3, 0.2],
    [0.35, 659, 0.3, 0.2],
    [0.5, 784, 0.7, 0.2],
  ],
};

/** @param {() => boolean} isOn @returns {(name: SoundName) => void} plays a sound */
export function startSound(isOn) {
  /** @type {AudioContext | null} */
  let context = null;

  // Making it takes long enough to delay the first tap.
  setTimeout(() => {
    if (isOn()) context ??= new AudioContext();
  }, SETTLED_MS);

  // Browsers allow sound only after a tap or a key, and phones suspend it again when they sleep.
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, () => {
      if (!isOn()) return;
      context ??= new AudioContext();
      if (context.state !== "running") context.resume();
    });
  }

  return (name) => {
    if (!isOn() || context?.state !== "running") return;
    for (const [delay, frequency, length, loudness] of SOUNDS[name]) {
      const start = context.currentTime + delay;
      const tone = new OscillatorNode(context, { type: "triangle", frequency });
      const volume = new GainNode(context, { gain: 0 });
      volume.gain.setValueAtTime(loudness, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + length);
      tone.connect(volume).connect(context.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  };
}
