// The map of the encoding space. A cell holds the words that share their top 11 bits. Bits 28-25, by which the
// architecture tells its classes of instruction apart, choose the row; bits 31-29 and 24-21 choose the column.

const spaceFrame = {left: 168, top: 20, cellWidth: 7, cellHeight: 22, gap: 3, columns: 128, rows: 16};
const cellShift = 21;
/** From the bottom of a cell to its top. They differ in lightness and in texture, as well as in hue. */
const wordClasses = [
  'canonical',
  'non_canonical',
  'unpredictable',
  'undescribed',
  'later_extension',
  'unallocated_or_later',
  'unallocated',
];
const classTextures = {
  non_canonical: 'M0 1H4',
  unpredictable: 'M0 0L4 4M4 0L0 4',
  undescribed: 'M1 0V4',
  later_extension: 'M0 4L4 0',
};
const spaceRowNames = [
  'Reserved, SME',
  'Unallocated',
  'SVE',
  'Unallocated',
  'Loads and stores',
  'Data, register',
  'Loads and stores',
  'SIMD and FP',
  'Data, immediate',
  'Data, immediate',
  'Branches, system',
  'Branches, system',
  'Loads and stores',
  'Data, register',
  'Loads and stores',
  'SIMD and FP',
];

const cellIndex = (row, column) => ((column >> 4) << 8) | (row << 4) | (column & 15);
const cellLeft = column => spaceFrame.left + column * spaceFrame.cellWidth + (column >> 4) * spaceFrame.gap;
const cellTop = row => spaceFrame.top + row * (spaceFrame.cellHeight + spaceFrame.gap);
const binary = (value, digits) => value.toString(2).padStart(digits, '0');
const hexWord = word => `0x${word.toString(16).padStart(8, '0')}`;

/** For each class, and for 'disagree' and 'known', the count in each cell. */
function spaceCounts(report) {
  const histograms = report.tallies.encoding?.histograms ?? {};
  return Object.fromEntries(
    [...wordClasses, 'known', 'disagree'].map(name => [name, new Map(histograms[`space/${name}`]?.counts)]),
  );
}

function describeCell(counts, index) {
  const first = index * 2 ** cellShift;
  const parts = Object.entries(counts)
    .filter(([, cells]) => cells.has(index))
    .map(([name, cells]) => `${number(cells.get(index))} ${spaced(name)}`);
  return [
    html('code', {}, `${hexWord(first)}–${hexWord(first + 2 ** cellShift - 1)}`),
    ` ${parts.join(', ') || 'no word tried'}`,
  ];
}

const crossAt = (x, y) => `M${x - 3} ${y - 3}l6 6m0 -6l-6 6`;
const dotAt = (x, y) => `M${x} ${y}h0`;

/** One path for each class and for each kind of mark, since 2,048 cells would be many elements. */
function spacePaths(counts) {
  const {cellWidth, cellHeight, columns, rows} = spaceFrame;
  const paths = Object.fromEntries(Object.keys(counts).map(name => [name, '']));
  for (let place = 0; place < rows * columns; ++place) {
    const [row, column] = [Math.floor(place / columns), place % columns];
    const count = name => counts[name].get(cellIndex(row, column)) ?? 0;
    const total = sum(wordClasses, count);
    let bottom = cellTop(row) + cellHeight;
    for (const name of wordClasses.filter(count)) {
      const height = (cellHeight * count(name)) / total;
      paths[name] += `M${cellLeft(column)} ${bottom.toFixed(2)}h${cellWidth}v${(-height).toFixed(2)}h-${cellWidth}z`;
      bottom -= height;
    }
    const middle = [cellLeft(column) + cellWidth / 2, cellTop(row) + cellHeight / 2];
    if (count('disagree') > 0) paths.disagree += crossAt(...middle);
    else if (count('known') > 0) paths.known += dotAt(...middle);
  }
  return paths;
}

function paint(name, d) {
  if (!wordClasses.includes(name))
    return [svg('path', {class: `mark halo ${name}`, d}), svg('path', {class: `mark ${name}`, d})];
  return [svg('path', {class: name, d}), name in classTextures && svg('path', {fill: `url(#texture-${name})`, d})];
}

function spaceLabels() {
  const textures = Object.entries(classTextures).map(([name, d]) =>
    svg(
      'pattern',
      {id: `texture-${name}`, width: 4, height: 4, patternUnits: 'userSpaceOnUse'},
      svg('path', {class: 'texture', d}),
    ),
  );
  return [
    svg('defs', {}, textures),
    svg('text', {x: 0, y: 12}, 'bits 28–25'),
    svg('text', {x: spaceFrame.left - 8, y: 12, 'text-anchor': 'end'}, 'bits 31–29'),
    spaceRowNames.map((name, row) => [
      svg('text', {x: 0, y: cellTop(row) + 15, class: 'bits'}, binary(row, 4)),
      svg('text', {x: 40, y: cellTop(row) + 15}, name),
    ]),
    Array.from({length: 8}, (_, block) =>
      svg('text', {x: cellLeft(block * 16 + 8), y: 12, class: 'bits', 'text-anchor': 'middle'}, binary(block, 3)),
    ),
  ];
}

function spaceLegend(counts) {
  const swatches = {disagree: crossAt(8, 7), known: dotAt(8, 7)};
  return html(
    'ul',
    {class: 'legend'},
    Object.entries(counts)
      .filter(([, cells]) => cells.size > 0)
      .map(([name, cells]) =>
        html(
          'li',
          {},
          svg('svg', {width: 16, height: 14, 'aria-hidden': true}, paint(name, swatches[name] ?? 'M0 0h16v14h-16z')),
          name === 'known' ? 'known divergence' : spaced(name),
          html('b', {}, number(sum([...cells.values()]))),
        ),
      ),
  );
}

function spaceSection(report) {
  const counts = spaceCounts(report);
  if (wordClasses.every(name => counts[name].size === 0)) return null;
  const {left, top, cellWidth, cellHeight, gap, columns, rows} = spaceFrame;
  const width = cellLeft(columns);
  const readout = html(
    'p',
    {class: 'readout', role: 'status'},
    'Point at a cell, or focus the map and use the arrow keys.',
  );
  const cursor = svg('rect', {class: 'cursor', width: cellWidth, height: cellHeight, visibility: 'hidden'});
  let [row, column] = [0, 0];
  function moveTo(wantedRow, wantedColumn) {
    row = Math.max(0, Math.min(rows - 1, Math.floor(wantedRow)));
    column = Math.max(0, Math.min(columns - 1, Math.floor(wantedColumn)));
    fill(cursor, {x: cellLeft(column), y: cellTop(row), visibility: 'visible'}, []);
    refill(readout, describeCell(counts, cellIndex(row, column)));
  }
  function onkeydown(event) {
    const step = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(row + step[0], column + step[1]);
    cursor.scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
  function onpointermove(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM().inverse(),
    );
    const block = Math.floor((point.x - left) / (cellLeft(16) - left));
    moveTo((point.y - top) / (cellHeight + gap), (point.x - left - block * gap) / cellWidth);
  }
  const map = svg(
    'svg',
    {
      viewBox: `0 0 ${width} ${cellTop(rows)}`,
      tabindex: 0,
      role: 'application',
      class: 'map',
      'aria-label': 'Map of the encoding space',
      onkeydown,
      onpointermove,
      onpointerdown: onpointermove,
    },
    spaceLabels(),
    Object.entries(spacePaths(counts)).map(([name, d]) => paint(name, d)),
    cursor,
  );
  return section(
    'space',
    'Encoding space',
    'Each cell is 2,097,152 words, filled by the classes of those that were tried, and blank if none was. ' +
      'Bits 24–21 rise across a block.',
    html('div', {class: 'card space'}, html('div', {class: 'scroll'}, map), readout, spaceLegend(counts)),
  );
}
