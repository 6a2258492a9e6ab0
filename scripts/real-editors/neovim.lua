-- In each file: type a fault, see it, apply the quick fix, and take a completion.

local function await(what, condition)
  assert(vim.wait(20000, condition, 50), 'never saw ' .. what)
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function mend(number, fault, mended)
  vim.api.nvim_buf_set_lines(0, number - 1, number - 1, true, {fault})
  await('a finding on ' .. fault, function() return #vim.diagnostic.get(0, {lnum = number - 1}) > 0 end)
  vim.api.nvim_win_set_cursor(0, {number, vim.diagnostic.get(0)[1].col})
  vim.lsp.buf.code_action({apply = true, filter = function(action) return action.title:match('^Write') end})
  await(mended, function() return line(number) == mended and #vim.diagnostic.get(0) == 0 end)
end

local function complete(number, typed, column, label, completed)
  vim.api.nvim_buf_set_lines(0, number - 1, number - 1, true, {typed})
  local client = vim.lsp.get_clients({bufnr = 0})[1]
  local params = {textDocument = vim.lsp.util.make_text_document_params(0), position = {line = number - 1, character = column}}
  for _, item in ipairs(client:request_sync('textDocument/completion', params, 20000, vim.api.nvim_get_current_buf()).result) do
    if item.label == label then vim.lsp.util.apply_text_edits({item.textEdit}, vim.api.nvim_get_current_buf(), 'utf-16') end
  end
  assert(line(number) == completed, 'the completion gave ' .. line(number))
end

local function open(path)
  vim.cmd.edit({path, bang = true})
  await('the server', function() return #vim.lsp.get_clients({bufnr = 0}) > 0 end)
end

vim.cmd('filetype on')
vim.o.swapfile = false

open(arg[1])
mend(4, 'disable-model-invokation: true', 'disable-model-invocation: true')
complete(5, 'argument-h', 10, 'argument-hint', 'argument-hint: ')

open(arg[2])
mend(3, '    "PreToolUs": []', '    "PreToolUse": []')
complete(3, '    "SessionSt": [],', 14, 'SessionStart', '    "SessionStart": [],')
