-- A pandoc filter that turns fenced `asmprism` blocks into figures. One call of asmprism-cli draws them all.

local FOLDER = 'asmprism-figures'
local path = pandoc.path

local FORMATS = {
  latex = 'pdf', beamer = 'pdf', context = 'pdf', ms = 'pdf',
  docx = 'png', odt = 'png', pptx = 'png', rtf = 'png',
  html = 'html', html4 = 'html', html5 = 'html', chunkedhtml = 'html',
  revealjs = 'html', slidy = 'html', slideous = 'html', dzslides = 'html', s5 = 'html',
}
local HOLDS_ITS_PICTURES = {docx = true, odt = true, pptx = true, rtf = true, epub = true, epub2 = true, epub3 = true}

local function read_file(name)
  local file = io.open(name, 'rb')
  local contents = file and file:read('a')
  if file then file:close() end
  return contents
end

local function is_figure(block)
  return block.classes:includes('asmprism')
end

-- Without blanks and the marks of a quotation, which pandoc changes or removes.
local function bare(line)
  return (line:gsub('[%s>]', ''))
end

-- Pandoc does not say where a block stood, so its text is looked for in the input.
local function find_places()
  local places = {}
  for _, name in ipairs(PANDOC_STATE.input_files) do
    local number, first, text = 0, nil, ''
    for line in (read_file(name) or ''):gmatch('([^\n]*)\n?') do
      number = number + 1
      local is_fence = line:find('```', 1, true) or line:find('~~~', 1, true)
      if is_fence and line:find('asmprism', 1, true) then
        first, text = number + 1, ''
      elseif first and is_fence then
        places[text] = places[text] or {}
        table.insert(places[text], name .. ':' .. first)
        first = nil
      elseif first then
        text = text .. bare(line)
      end
    end
  end
  return places
end

local function option_lines(options)
  local lines = pandoc.List()
  for name, values in pairs(options) do
    for _, value in ipairs(pandoc.utils.type(values) == 'List' and values or {values}) do
      if name ~= 'data-pos' then -- pandoc's own
        lines:insert((':%s: %s'):format(name, (pandoc.utils.stringify(value):gsub('\n', ' '))))
      end
    end
  end
  return table.concat(lines, '\n')
end

-- Outside a UTF-8 locale, pandoc drops the characters of an argument that are not ASCII.
local function percent_encoded(text)
  return (text:gsub('[%%\128-\255]', function(byte) return ('%%%02X'):format(byte:byte()) end))
end

local function block_arguments(document)
  local arguments, places = pandoc.List(), find_places()
  local settings = option_lines(document.meta.asmprism or {})
  document:walk{CodeBlock = function(block)
    if is_figure(block) then
      local place = table.remove(places[bare(block.text)] or {}, 1) or PANDOC_STATE.input_files[1] or '-'
      arguments:extend{place, settings .. '\n' .. option_lines(block.attributes), block.text}
    end
  end}
  return arguments:map(percent_encoded)
end

local function read_report(report, folder)
  local figures = pandoc.List()
  for key, value in report:gmatch('(%a+) ?([^\n]*)') do
    local figure = figures[#figures]
    if key == 'block' then
      figures:insert{pictures = pandoc.List(), html = pandoc.List()}
    elseif key == 'picture' or key == 'moment' then
      local file, width, alt = value:match('(%S+) (%d+) (.*)')
      local source = FOLDER .. '/' .. file
      -- There pandoc finds it for a document that holds its pictures, wherever that is written.
      pandoc.mediabag.insert(source, nil, read_file(path.join{folder, file}))
      figure.pictures:insert{source = source, width = width, alt = alt, is_moment = key == 'moment'}
    elseif key == 'html' then
      figure.html:insert(value)
    else
      figure[key] = value
    end
  end
  return figures
end

-- Returns nil after a mistake, which asmprism-cli has reported.
local function draw(blocks, folder)
  local options = pandoc.List{'figure', '--blocks=' .. folder, '--format=' .. (FORMATS[FORMAT] or 'svg'), '--'}
  local is_done, report = pcall(pandoc.pipe, 'asmprism-cli', options .. blocks, '')
  if not is_done and type(report) ~= 'table' then
    io.stderr:write(tostring(report), '\n')
  end
  return is_done and read_report(report, folder) or nil
end

local function picture_inlines(picture, number)
  local size = picture.source:match('%.png$') and {width = picture.width .. 'px'} or {}
  local image = pandoc.Image({pandoc.Str(picture.alt)}, picture.source, '', size)
  if FORMAT == 'beamer' and picture.is_moment then
    return {pandoc.RawInline('latex', ('\\only<%d>{'):format(number)), image, pandoc.RawInline('latex', '}')}
  end
  return {image}
end

local function contents_of(figure)
  if #figure.html > 0 then
    return pandoc.List{pandoc.RawBlock('html', table.concat(figure.html, '\n'))}
  end
  local blocks = pandoc.List()
  for number, picture in ipairs(figure.pictures) do
    if number > 1 and FORMAT == 'beamer' and picture.is_moment then
      blocks[1].content:extend(picture_inlines(picture, number))
    else
      blocks:insert(pandoc.Para(picture_inlines(picture, number)))
    end
  end
  return blocks
end

local function figure_blocks(figure, block)
  local name = figure.name or block.identifier
  local contents = contents_of(figure)
  if not figure.caption then
    return pandoc.Div(contents, {id = name, class = 'asmprism-figure'})
  end

  -- A float cannot break across pages, so only the last picture goes into it.
  local caption = pandoc.utils.blocks_to_inlines(pandoc.read(figure.caption).blocks)
  local last = contents:remove()
  if pandoc.Figure then
    local body = last.t == 'Para' and pandoc.Plain(last.content) or last
    contents:insert(pandoc.Figure(body, {pandoc.Plain(caption)}, {id = name}))
  elseif last.t == 'Para' and #last.content == 1 then
    -- Before pandoc 3, a figure is an image whose title starts with "fig:".
    local image = last.content[1]
    image.attributes.alt = pandoc.utils.stringify(image.caption)
    contents:insert(pandoc.Para{pandoc.Image(caption, image.src, 'fig:', pandoc.Attr(name, {}, image.attributes))})
  else
    contents:insert(pandoc.Div({last, pandoc.Para(caption)}, {id = name}))
  end
  return contents
end

function Pandoc(document)
  local blocks, output = block_arguments(document), PANDOC_STATE.output_file or '-'
  if #blocks == 0 then return nil end

  local figures
  if HOLDS_ITS_PICTURES[FORMAT] or output:match('%.pdf$') then
    pandoc.system.with_temporary_directory('asmprism', function(folder) figures = draw(blocks, folder) end)
  else
    figures = draw(blocks, path.join{path.directory(output), FOLDER})
  end
  if not figures then os.exit(1) end
  return document:walk{CodeBlock = function(block)
    if is_figure(block) then return figure_blocks(figures:remove(1), block) end
  end}
end
