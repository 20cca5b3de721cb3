// One quiet square wave, as from a board's speaker.
let audio, voice, quiet, sounding = 0;

function sound(hertz) {
  if (hertz === sounding) return;
  sounding = hertz;
  voice?.stop();
  clearTimeout(quiet);
  audio ??= new AudioContext();
  voice = hertz ? new OscillatorNode(audio, { type: "square", frequency: hertz }) : null;
  voice?.connect(new GainNode(audio, { gain: 0.04 })).connect(audio.destination);
  voice?.start();
  // A context that runs keeps the processor awake.
  if (hertz) audio.resume();
  else quiet = setTimeout(() => audio.suspend(), 3000);
}
