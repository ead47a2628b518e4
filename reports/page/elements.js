// What every section is built with. Text reaches the page only as text nodes: nothing here parses markup.

/** Sets attributes and `on…` listeners, and appends children. Those that are false, null or undefined are left out. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) node.append(child);
  }
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const refill = (node, ...children) => {
  node.replaceChildren();
  return fill(node, {}, children);
};

const sum = (items, value = item => item) => items.reduce((total, item) => total + value(item), 0);
const greatest = (items, value = item => item) => items.reduce((most, item) => Math.max(most, value(item)), 0);
const distinct = items => [...new Set(items)];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const plainFormat = new Intl.NumberFormat('en-US', {maximumFractionDigits: 2});
const shortFormat = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 3});
const number = value => plainFormat.format(value);
const shortNumber = value => shortFormat.format(value);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
/** It says 100% only if all are met. */
const percent = value => (value >= 100 ? '100%' : `${Math.min(value, 99.9).toFixed(1)}%`);
const spaced = name => name.replaceAll('_', ' ');
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);

/** In the unit that suits `scale`. */
function duration(seconds, scale = seconds) {
  const [size, unit] = scale >= 7200 ? [3600, 'h'] : scale >= 120 ? [60, 'min'] : [1, 's'];
  return `${Number((seconds / size).toFixed(1))} ${unit}`;
}

/** Whether a text has every word of a query, in any letter case. */
function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return textOf => {
    const text = words.length === 0 ? '' : textOf().toLowerCase();
    return words.every(word => text.includes(word));
  };
}

const section = (id, title, lede, ...children) =>
  html('section', {id}, html('h2', {}, title), lede && html('p', {class: 'lede'}, lede), children);

/** A wide thing that scrolls sideways on a narrow screen, by keyboard too. */
const scroller = (label, ...children) =>
  html('div', {class: 'scroll', tabindex: 0, role: 'group', 'aria-label': label}, children);

const searchBox = (label, oninput) => html('input', {type: 'search', placeholder: label, 'aria-label': label, oninput});

/** `options` holds [value, text] pairs. */
const choice = (label, options, onchange) =>
  html(
    'select',
    {'aria-label': label, onchange},
    options.map(([value, text]) => html('option', {value}, text)),
  );

/** A disclosure whose body is built when it is first opened. */
function lazyDetails(attributes, summary, makeBody) {
  const details = html('details', attributes, html('summary', {}, summary));
  const build = () => details.open && details.children.length === 1 && details.append(makeBody());
  details.addEventListener('toggle', build);
  build();
  return details;
}

/** Draws items into `holder` a page at a time. The footer says how many are shown, and offers more. */
function pager(holder, pageSize, noun, draw) {
  let items = [];
  const status = html('span', {role: 'status'});
  const more = html(
    'button',
    {type: 'button', onclick: () => extend(Math.max(pageSize, holder.children.length))},
    'Show more',
  );
  function extend(count) {
    const first = holder.children.length;
    fill(
      holder,
      {},
      items.slice(first, first + count).map((item, offset) => draw(item, first + offset)),
    );
    const shown = holder.children.length;
    more.hidden = shown === items.length;
    status.textContent = `${more.hidden ? '' : `${number(shown)} of `}${counted(items.length, noun)}`;
  }
  return {
    footer: html('p', {class: 'pager'}, status, more),
    show(chosen) {
      items = chosen;
      holder.replaceChildren();
      extend(pageSize);
    },
  };
}

const table = (headings, rows) =>
  html(
    'table',
    {},
    html(
      'thead',
      {},
      html(
        'tr',
        {},
        headings.map(heading => html('th', {}, heading)),
      ),
    ),
    html(
      'tbody',
      {},
      rows.map(cells =>
        html(
          'tr',
          {},
          cells.map(cell => html('td', {}, cell)),
        ),
      ),
    ),
  );
