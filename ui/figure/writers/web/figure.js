// Without this script, a figure is its first picture and its text.
for (const figure of document.querySelectorAll('.asmprism:not([data-ready])')) {
  figure.dataset.ready = '';
  const find = name => figure.querySelector('.asmprism-' + name);
  const all = selector => [...figure.querySelectorAll(selector)];
  const view = find('view'), meaning = find('meaning'), steps = find('steps'), hint = meaning.textContent;
  const slider = steps?.querySelector('input');
  // From the widest to the narrowest, each with a view for every step.
  const layouts = [[view.firstElementChild]], wide = layouts[0];
  for (const template of all('template'))
    (layouts[template.dataset.layout] ??= []).push(template.content.firstElementChild);
  let layout = wide, step = 0, parts = [], entry = 0;

  const partOf = target => target?.closest?.('.asmprism-part');
  const focused = () => view.contains(document.activeElement) ? partOf(document.activeElement) : null;

  const point = part => {
    for (const other of all('.asmprism-lit, .asmprism-pointed'))
      other.classList.remove('asmprism-lit', 'asmprism-pointed');
    meaning.classList.toggle('asmprism-idle', !part);
    if (!part) {
      meaning.textContent = hint;
      return;
    }
    part.classList.add('asmprism-pointed');
    for (const index of part.dataset.lights?.split(' ') ?? [])
      part.parentNode.children[index].classList.add('asmprism-lit');
    const [name, ...sentences] = part.textContent.split('\n');
    const bold = Object.assign(document.createElement('b'), {textContent: name});
    meaning.replaceChildren(sentences.length ? bold : name, sentences.join(' '));
  };

  // Tab stops once in a figure, at the part that was visited last.
  const enterAt = index => {
    entry = index;
    parts.forEach((part, i) => part.setAttribute('tabindex', i == Math.min(entry, parts.length - 1) ? 0 : -1));
  };

  const show = () => {
    const hadFocus = focused();
    if (view.firstElementChild != layout[step])
      view.replaceChildren(layout[step]);
    parts = all('.asmprism-part[role]');
    enterAt(entry);
    point(null);
    meaning.hidden = !parts.length;
    if (hadFocus)
      view.querySelector('[tabindex="0"]')?.focus({preventScroll: true});
  };

  const goTo = wanted => {
    step = Math.max(0, Math.min(wanted, wide.length - 1));
    show();
    const title = wide[step].querySelector('svg').getAttribute('aria-label');
    slider.value = step;
    slider.setAttribute('aria-valuetext', title);
    all('.asmprism-steps button').forEach((button, i) => {
      button.setAttribute('aria-disabled', step == i * (wide.length - 1));
    });
    all('details div').forEach((text, i) => text.hidden = i != step);
    return title;
  };

  // The closest part of the next row up or down.
  const nearest = (part, direction) => {
    const from = part.getBoundingClientRect(), x = from.x + from.width / 2;
    let best, least = Infinity;
    for (const other of parts) {
      const to = other.getBoundingClientRect();
      const gap = direction > 0 ? to.top - from.bottom : from.top - to.bottom;
      const distance = 4 * gap + Math.max(to.left - x, x - to.right, 0);
      if (gap > -Math.min(from.height, to.height) / 2 && distance < least)
        [best, least] = [other, distance];
    }
    return best;
  };

  const turn = by => steps.querySelector('[role=status]').textContent = goTo(step + by);
  const keys = {
    ArrowLeft: part => parts[parts.indexOf(part) - 1]?.focus(),
    ArrowRight: part => parts[parts.indexOf(part) + 1]?.focus(),
    ArrowUp: part => nearest(part, -1)?.focus(),
    ArrowDown: part => nearest(part, 1)?.focus(),
    Home: () => parts[0].focus(),
    End: () => parts.at(-1).focus(),
    Escape: () => point(null),
    ...steps && {PageUp: () => turn(-1), PageDown: () => turn(1)},
  };

  view.addEventListener('keydown', event => {
    if (!focused() || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey)
      return;
    keys[event.key](focused());
    event.preventDefault();
    event.stopPropagation(); // a slide show would take the same keys
  });
  view.addEventListener('focusin', () => {
    enterAt(Math.max(parts.indexOf(focused()), 0));
    point(focused());
  });
  view.addEventListener('focusout', () => point(null));
  // Scrolling to the focus brings other parts under a mouse that lies still, so only a move counts.
  view.addEventListener('pointermove', event => event.pointerType == 'touch' || point(partOf(event.target) ?? focused()));
  view.addEventListener('pointerleave', event => event.pointerType == 'touch' || point(focused()));
  view.addEventListener('click', event => {
    point(partOf(event.target));
    if (event.pointerType == 'touch')
      partOf(event.target)?.scrollIntoView({block: 'nearest'}); // out from under the sentence
  });

  if (steps) {
    steps.hidden = false;
    slider.addEventListener('input', () => goTo(slider.valueAsNumber));
    all('.asmprism-steps button').forEach((button, i) => button.addEventListener('click', () => turn(i ? 1 : -1)));
    goTo(0);
  } else {
    show();
  }
  new ResizeObserver(() => {
    // Words that shrink by more than a fifth are hard to read.
    const fits = views => 0.8 * views[0].querySelector('svg').getAttribute('width') <= figure.clientWidth;
    const fitting = layouts.find(fits) ?? layouts.at(-1);
    if (fitting != layout) {
      layout = fitting;
      requestAnimationFrame(show);
    }
  }).observe(figure);
}
