// The conformance matrix: groups of instructions by oracle, each opening down to single instructions.

/** The instructions that any check lists, each with its counts by oracle and outcome. */
function conformanceForms(report) {
  const rows = catalogues(report)
    .filter(each => each.name === 'conformance')
    .flatMap(each => each.rows);
  return [...groupBy(rows, row => row.name)].map(([name, parts]) => {
    const cells = new Map();
    for (const [column, count] of parts.flatMap(part => Object.entries(part.counts))) {
      const slash = column.lastIndexOf('/');
      addCounts(cells, column.slice(0, slash), {[column.slice(slash + 1)]: count});
    }
    const field = which => parts.find(part => part[which])?.[which];
    return {name, group: field('group') ?? 'Others', source: field('source'), cells};
  });
}

function addCounts(cells, oracle, counts) {
  if (!cells.has(oracle)) cells.set(oracle, {agree: 0, disagree: 0, known: 0, inconclusive: 0});
  for (const [outcome, count] of Object.entries(counts)) cells.get(oracle)[outcome] += count;
}

const disagrees = form => [...form.cells.values()].some(cell => cell.disagree > 0);

function conformanceCell(cell) {
  if (!cell) return html('td', {class: 'faint'}, 'not tried');
  const outcome = cell.disagree > 0 ? 'disagree' : cell.agree + cell.known > 0 ? 'agree' : 'inconclusive';
  const count = value => (value < 1e6 ? number(value) : shortNumber(value));
  const others = ['known', 'inconclusive'].filter(name => name !== outcome && cell[name] > 0);
  return html(
    'td',
    {class: `cell ${outcome}`},
    html('span', {}, count(cell[outcome]), html('span', {class: outcome === 'agree' && 'unseen'}, ` ${outcome}`)),
    others.map(name => html('small', {class: name === 'known' && 'toned known'}, `${count(cell[name])} ${name}`)),
  );
}

function conformanceGroup(name, forms, oracles, open) {
  const totals = new Map();
  for (const form of forms) form.cells.forEach((counts, oracle) => addCounts(totals, oracle, counts));
  const cells = from => oracles.map(oracle => conformanceCell(from.get(oracle)));
  const formRow = form =>
    html(
      'tr',
      {class: 'form'},
      html('th', {scope: 'row'}, html('code', {}, form.name), html('small', {}, form.source)),
      cells(form.cells),
    );
  const button = html(
    'button',
    {type: 'button', class: 'opener', onclick: () => show(!open)},
    name,
    html('span', {class: 'faint'}, number(forms.length)),
  );
  const heading = html('tr', {}, html('th', {scope: 'rowgroup'}, button), cells(totals));
  const body = html('tbody', {}, heading);
  function show(wanted) {
    open = wanted;
    button.setAttribute('aria-expanded', open);
    while (body.lastChild !== heading) body.lastChild.remove();
    if (open) fill(body, {}, [...forms.filter(disagrees), ...forms.filter(form => !disagrees(form))].map(formRow));
  }
  show(open);
  return body;
}

function conformanceSection(report) {
  const maxFormsOpen = 200;
  const forms = conformanceForms(report);
  const oracles = distinct(forms.flatMap(form => [...form.cells.keys()])).sort();
  if (oracles.length === 0) return null;
  const head = html(
    'thead',
    {},
    html(
      'tr',
      {},
      html('th', {}, 'Group'),
      oracles.map(oracle => html('th', {}, oracle)),
    ),
  );
  const matrix = html('table', {class: 'matrix'});
  const search = searchBox('Find an instruction', update);
  const filter = choice(
    'which instructions',
    [
      ['', 'All instructions'],
      ['disagree', 'Only those that disagree'],
    ],
    update,
  );
  function update() {
    const matches = matcher(search.value);
    const chosen = forms.filter(
      form => (filter.value === '' || disagrees(form)) && matches(() => `${form.name} ${form.group} ${form.source}`),
    );
    const groups = [...groupBy(chosen, form => form.group)].sort(([one], [other]) => one.localeCompare(other));
    const open = chosen.length < forms.length && chosen.length <= maxFormsOpen;
    refill(
      matrix,
      head,
      groups.map(([name, members]) => conformanceGroup(name, members, oracles, open)),
    );
  }
  update();
  return section(
    'conformance',
    'Conformance',
    'How many words and lines each oracle read as we do. Open a group for its instructions.',
    html('div', {class: 'controls'}, search, filter),
    html('div', {class: 'card'}, scroller('Conformance by group and oracle', matrix)),
  );
}
