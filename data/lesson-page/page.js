// Switches between the states of each step, which are all in the page already, and sizes their pictures.
'use strict';

const GAP = 16;
const ASIDE_WIDTH = 300;
const LEAST_PANE_WIDTH = 300;
const LEAST_CELL_WIDTH = 150;

const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const getSize = (pane) => ['--w', '--h'].map((name) => Number(pane.style.getPropertyValue(name)));

// The widest that a pane can be in `room`, with a whole number of the screen's pixels to each of its own.
// Uneven pixels would add moiré to a lesson about moiré, so where whole ones waste too much, it is smoothed.
function fitPane(pane, room, tallest) {
  const [width, height] = getSize(pane);
  const most = Math.min(room, Math.max(width, (tallest * width) / height));
  const scale = Math.floor((most * devicePixelRatio) / width + 0.001);
  const whole = (scale * width) / devicePixelRatio;
  const isWhole = scale > 1 || (scale === 1 && (devicePixelRatio < 2 || whole > 0.8 * most));

  return { width: isWhole ? whole : most, isWhole };
}

function layOut(state, room) {
  const panes = all(state, '.pane');
  const isSheet = state.querySelector('.cell');
  const least = isSheet ? LEAST_CELL_WIDTH : LEAST_PANE_WIDTH;
  const share = (columns) => (room - GAP * (columns - 1)) / columns;
  const tallest = innerHeight * (isSheet ? 0.36 : 0.72);
  let columns = panes.length === 4 ? 2 : Math.min(panes.length, 3);

  // A sheet is only seen whole if its cells may shrink.
  const suits = (fit) => fit.width >= least && (fit.isWhole || isSheet || devicePixelRatio >= 2);
  while (columns > 1 && !suits(fitPane(panes[0], share(columns), tallest))) columns--;

  const hasAside = panes.length === 1 && state.querySelector('.aside') && room > 2.5 * ASIDE_WIDTH;
  const each = share(columns) - (hasAside ? ASIDE_WIDTH + 2 * GAP : 0);
  const narrowest = Math.min(...panes.map((pane) => fitPane(pane, each, tallest).width));
  for (const pane of panes) {
    const fit = fitPane(pane, narrowest, tallest);

    pane.style.width = `${fit.width}px`;
    pane.classList.toggle('smooth', !fit.isWhole);
  }

  // What goes beside three pictures takes the fourth place of a square, or else a row of its own.
  const isSquare = panes.length === 3 && columns === 2;
  state.style.maxWidth = isSheet || isSquare ? `${columns * (narrowest + GAP)}px` : '';
  state.classList.toggle('below', panes.length > 1 && !isSquare && !!state.querySelector('.legend'));
}

function setUpChoices(section, details) {
  const list = section.querySelector('.choices');
  if (!list) return () => {};

  const buttons = all(list, 'li').map((item) => {
    const button = document.createElement('button');

    button.type = 'button';
    button.append(...item.childNodes);
    item.append(button);
    return button;
  });
  const correct = buttons[list.dataset.correct];
  const verdict = section.querySelector('.verdict');
  const spoken = document.createElement('p');
  let chosen = null;

  spoken.className = 'spoken';
  spoken.setAttribute('role', 'status');
  list.after(spoken);

  const mark = () => {
    if (!details.open) chosen = null;
    for (const button of buttons) {
      button.classList.toggle('right', details.open && button === correct);
      button.classList.toggle('wrong', button === chosen && button !== correct);
    }
    verdict.textContent = chosen ? list.dataset[chosen === correct ? 'right' : 'wrong'] : '';
    spoken.textContent = chosen ? section.querySelector('.answer').textContent : '';
  };
  for (const button of buttons)
    button.addEventListener('click', () => {
      chosen = button;
      details.open = true;
      mark();
    });
  return mark;
}

async function readPixel(picture, x, y) {
  const image = new Image();
  const context = document.createElement('canvas').getContext('2d');

  image.src = getComputedStyle(picture).backgroundImage.slice('url("'.length, -'")'.length);
  await image.decode();
  context.drawImage(image, -x, -y);
  return context.getImageData(0, 0, 1, 1).data;
}

async function movePin(pane, x, y) {
  const pin = pane.querySelector('.pin');
  const pixel = pane.querySelector('.pixel');

  pin.style.setProperty('--x', x);
  pin.style.setProperty('--y', y);
  if (!pixel) return;

  const rgba = await readPixel(pane.querySelector('.picture'), x, y);
  pixel.querySelector('.swatch').style.setProperty('--color', `rgb(${rgba.slice(0, 3).join(' ')} / ${rgba[3] / 255})`);
  all(pixel, 'b').forEach((value, c) => (value.textContent = rgba[c]));
  pixel.lastElementChild.hidden = rgba[3] === 255;
}

// A click moves the pin, except where the page explains the pinned pixel: it has that for no other.
// Returns what puts the pin in its place in the state that is showing, or with true, back in the lesson's.
function setUpPin(holder) {
  let moved = null;

  const place = (goesHome) => {
    if (goesHome) moved = null;
    holder.classList.toggle('moved', !!moved);
    for (const pane of all(holder, '.current.movable .pane:has(.pin)')) {
      const { style } = pane.querySelector('.pin');

      if (moved) pane.home ??= [style.getPropertyValue('--x'), style.getPropertyValue('--y')];
      if (pane.home) movePin(pane, ...(moved ?? pane.home));
    }
  };
  for (const state of all(holder, '.state'))
    state.classList.toggle('movable', !!state.querySelector('.pin') && !state.querySelector('.explains, .drift'));
  holder.addEventListener('click', (event) => {
    const frame = event.target.closest('.movable .frame:has(.pin)');
    if (!frame) return;

    const box = frame.getBoundingClientRect();
    const [width, height] = getSize(frame.parentNode);
    const toPixel = (share, size) => Math.max(Math.min(Math.floor(share * size), size - 1), 0);
    moved = [toPixel((event.clientX - box.x) / box.width, width), toPixel((event.clientY - box.y) / box.height, height)];
    place();
  });
  return place;
}

function setUp(section) {
  const holder = section.querySelector('.states');
  const details = section.querySelector('details');
  const controls = all(section, '.control');
  const own = [holder.querySelector('.asked')];

  // The original stays in the answer, for printing.
  if (details) own.push(holder.appendChild(details.querySelector('.answered').cloneNode(true)));

  const states = all(holder, '.state');
  const placePin = setUpPin(holder);
  let stops = [];

  const show = () => {
    for (const state of states) {
      state.classList.toggle('in-phase', state.dataset.stops[0] === stops[0]);
      state.classList.toggle('current', state.dataset.stops === stops.join(' '));
    }
    controls.forEach((control, i) => {
      const slider = control.querySelector('[type=range]');
      const labels = all(control, '.values span');
      const stop = Number(stops[i + 1]);

      labels.forEach((label, k) => label.classList.toggle('current', k === stop));
      if (!slider) all(control, 'input')[stop].checked = true;
      else {
        slider.value = stop;
        slider.setAttribute('aria-valuetext', labels[stop].textContent);
      }
    });
  };
  const enterPhase = () => {
    stops = own[details?.open ? 1 : 0].dataset.stops.split(' ');
    show();
    placePin(true);
  };

  controls.forEach((control, i) =>
    control.addEventListener('input', (event) => {
      stops[i + 1] = event.target.value;
      show();
      placePin();
    }));
  holder.addEventListener('click', (event) => {
    const name = event.target.closest('.cell')?.querySelector('b').textContent;

    all(section, '.control:first-child label').find((label) => label.textContent === name)?.click();
  });
  if (details) {
    const mark = setUpChoices(section, details);

    details.addEventListener('toggle', () => {
      enterPhase();
      mark();
    });
  }
  enterPhase();
  return () => states.forEach((state) => layOut(state, holder.clientWidth));
}

document.documentElement.classList.add('scripted');

const layOuts = all(document, 'section').filter((section) => section.querySelector('.states')).map(setUp);
let laidOutFor = '';

// A phone's height changes as its bars slide away, which must not move the pictures.
function layOutAll() {
  const screen = `${document.body.clientWidth} ${devicePixelRatio}`;

  if (screen !== laidOutFor) layOuts.forEach((each) => each());
  laidOutFor = screen;
}
addEventListener('resize', layOutAll);
layOutAll();

if (matchMedia('(prefers-reduced-motion: reduce)').matches)
  for (const box of all(document, '.pause input')) box.checked = true;

let closedOnScreen = [];
addEventListener('beforeprint', () => {
  closedOnScreen = all(document, 'details:not([open])');
  for (const details of closedOnScreen) details.open = true;
});
addEventListener('afterprint', () => {
  for (const details of closedOnScreen) details.open = false;
});
