-- Types into a Neovim that has the set-up we ship. Run from the repository's root, with shaderd on PATH:
--   nvim --clean -l .ci/neovim.lua
local setup = { '--cmd', 'set runtimepath^=editors/neovim', '--cmd', 'lua vim.lsp.enable("shaderd")' }
local command = vim.list_extend({ vim.v.progpath, '--clean', '--embed', '--headless', '-n' }, setup)
local editor = vim.fn.jobstart(vim.list_extend(command, { 'examples/blur.wgsl' }), { rpc = true })
local failures = 0

local function get(expression)
  return vim.rpcrequest(editor, 'nvim_exec_lua', 'return ' .. expression, {})
end

local function press(keys)
  vim.rpcrequest(editor, 'nvim_input', keys)
end

--- The number of the first line that contains `text`, and the byte at which it starts.
local function find(text)
  for number, line in ipairs(get('vim.api.nvim_buf_get_lines(0, 0, -1, true)')) do
    local start = line:find(text, 1, true)
    if start then
      return number, start - 1
    end
  end
end

local function expect(what, condition)
  local passed = vim.wait(10000, condition, 20)
  io.stdout:write(passed and 'ok      ' or 'FAILED  ', what, '\n')
  failures = failures + (passed and 0 or 1)
end

expect('attaches', function()
  return get('#vim.lsp.get_clients({ bufnr = 0, name = "shaderd" })') == 1
end)

expect('receives a folded hint', function()
  return vim.iter(get('vim.lsp.inlay_hint.get({ bufnr = 0 })')):any(function(item)
    local hint = item.inlay_hint
    local label = type(hint.label) == 'string' and hint.label or hint.label[1].value
    return vim.trim(label) == '= 22u' and hint.position.line + 1 == find('const PADDED')
  end)
end)

press('/weight(x)<CR><C-]>')
expect('jumps to a definition', function()
  return vim.deep_equal(get('vim.api.nvim_win_get_cursor(0)'), { find('weight(tap') })
end)

-- After a character outside ASCII, so that the two sides must agree on what columns count.
press('<Esc>/workgroupBarrier<CR>o/* 😀 */ _ = TILES;<Esc>')
expect('shows a diagnostic', function()
  local found = get('vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })')
  return #found == 1 and found[1].code ~= 'naga' and vim.deep_equal({ found[1].lnum + 1, found[1].col }, { find('TILES') })
end)

press('cc_=TILE;<Esc>:lua vim.lsp.buf.format()<CR>')
expect('formats', function()
  return vim.trim(get('vim.api.nvim_get_current_line()')) == '_ = TILE;'
end)

press('cclet across = size.')
expect('completes a swizzle', function()
  local offered = vim.tbl_map(function(item) return item.word end, get('vim.fn.complete_info().items'))
  return vim.list_contains(offered, 'y') and not vim.list_contains(offered, 'z')
end)

vim.fn.jobstop(editor)
os.exit(failures == 0 and 0 or 1)
