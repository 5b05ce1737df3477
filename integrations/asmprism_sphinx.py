"""A Sphinx extension that turns `asmprism` directives into figures. One call of asmprism-cli draws a page's."""
from __future__ import annotations

import dataclasses
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from docutils.parsers.rst.states import RSTState
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

LOGGER = logging.getLogger(__name__)
MESSAGE = re.compile(r'^(\S.*?)(?::(\d+))?(?::\d+)?: (?:error|warning|note): (.*(?:\n  .*)*)', re.MULTILINE)


class Pictures(nodes.Element):
    """Stands for a block's pictures until the builder, and so their format, is known."""


@dataclasses.dataclass
class Drawn:
    """What asmprism-cli reports of one block."""
    pictures: list[list[str]] = dataclasses.field(default_factory=list)
    needs: list[str] = dataclasses.field(default_factory=list)
    html: list[str] = dataclasses.field(default_factory=list)


def command() -> str:
    found = shutil.which('asmprism-cli')
    if not found:
        raise ExtensionError('asmprism-cli is not on the PATH')
    return found


def scratch_folder(app: Sphinx) -> Path:
    return Path(app.doctreedir, 'asmprism')


def draw(app: Sphinx, blocks: list[Pictures], folder: Path, file_format: str) -> tuple[list[Drawn], str]:
    """Returns a result for each block, and the messages."""
    defaults = '\n'.join(f':{name}: {str(value).lower() if isinstance(value, bool) else value}'
                         for name, values in app.config.asmprism_options.items()
                         for value in (values if isinstance(values, list) else [values]))
    arguments = [command(), 'figure', f'--blocks={folder}', f'--format={file_format}', '--']
    arguments += [quote(word, safe=' :/,') for block in blocks for word in (block['place'], defaults, block['text'])]
    done = subprocess.run(arguments, stdin=subprocess.DEVNULL, capture_output=True, encoding='utf-8', errors='replace')
    results: list[Drawn] = []
    for line in done.stdout.split('\n'):
        key, _, value = line.partition(' ')
        if key == 'block':
            results.append(Drawn())
        elif key in ('picture', 'moment'):
            results[-1].pictures.append(value.split(' ', 2))
        elif key == 'needs':
            results[-1].needs.append(value)
        elif key == 'html':
            results[-1].html.append(value)
    if len(results) != len(blocks):
        raise ExtensionError(f'asmprism-cli could not draw the figures:\n{done.stderr}')
    return results, done.stderr


class AsmPrismDirective(SphinxDirective):
    """It declares no options, so they stay in the content, where asmprism-cli reads them."""
    has_content = True

    def option(self, name: str) -> str:
        found = re.search(rf'^:{name}:(.*)', '\n'.join(self.content), re.MULTILINE)
        return found[1].strip() if found else ''

    def place(self) -> str:
        if isinstance(self.state, RSTState):
            source, offset = self.content.info(0)
        else:  # MyST counts the content's lines from the fence
            source, fence = self.get_source_info()
            offset = fence + self.content_offset
        return f'{source}:{offset + 1}'

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        figure = nodes.figure('', Pictures(place=self.place(), text='\n'.join(self.content)))
        self.set_source_info(figure)
        caption, messages = self.state.inline_text(self.option('caption'), self.lineno)
        if caption:
            figure += nodes.caption(self.option('caption'), '', *caption)
            self.set_source_info(figure[-1])
        if self.option('name'):
            self.options['name'] = self.option('name')
            self.add_name(figure)
        return [figure, *messages]


def check_blocks(app: Sphinx, doctree: nodes.document) -> None:
    """Reports mistakes while a page is read, and has it read again when a file that it draws changes."""
    blocks = list(doctree.findall(Pictures))
    if not blocks:
        return
    results, messages = draw(app, blocks, scratch_folder(app), 'svg')
    for file, line, message in MESSAGE.findall(messages):
        LOGGER.warning('%s', message, location=f'{file}:{line}', type='asmprism')
    for path in [command()] + [path for result in results for path in result.needs]:
        app.env.note_dependency(str(Path(path).absolute()))
    if not all(result.pictures for result in results):
        app.env.note_reread()


def place_pictures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    blocks = list(doctree.findall(Pictures))
    if not blocks:
        return
    builder = app.builder
    if builder.format == 'html':
        file_format = 'svg' if builder.name == 'epub' else 'html'
        prefix = relative_uri(builder.get_target_uri(docname), builder.imagedir) + '/'
    else:
        file_format, prefix = 'pdf' if builder.format == 'latex' else 'png', ''
    folder = Path(builder.outdir, builder.imagedir) if builder.supported_image_types else scratch_folder(app)
    for block, result in zip(blocks, draw(app, blocks, folder, file_format)[0]):
        images: list[nodes.Element] = [nodes.image(uri=prefix + file, alt=alt, candidates={'?': prefix + file})
                                       for file, _, alt in result.pictures]
        if result.html:
            images = [nodes.raw('', '\n'.join(result.html), format='html')]
        # A float cannot break across pages, so only the last picture goes into it.
        figure: Any = block.parent
        for image in images[:-1]:
            figure.parent.insert(figure.parent.index(figure), nodes.figure('', image, align='default'))
        block.replace_self(images[-1:] or nodes.literal_block(block['text'], block['text'], language='none'))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value('asmprism_options', {}, 'env')
    app.add_directive('asmprism', AsmPrismDirective)
    app.connect('doctree-read', check_blocks)
    app.connect('doctree-resolved', place_pictures)
    return {'env_version': 1, 'parallel_read_safe': True, 'parallel_write_safe': True}
