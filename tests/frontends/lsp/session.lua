-- Neovim as the client: it prints the text under a diagnostic and the hover there, applies the repair, and saves.
local PATIENCE = 120000

local function session()
  local client = vim.lsp.start_client({ name = "derivation", cmd = { vim.g.python, "-m", "derivation", "lsp" } })
  vim.lsp.buf_attach_client(0, client)
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
  local found = vim.diagnostic.get(0)[1]
  io.write(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), " ", found.message:match("%a+"), "\n")
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })

  local function ask(method, params)
    return vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE)[client].result
  end
  io.write(ask("hover", vim.lsp.util.make_position_params(0, "utf-16")).contents.value:match("[^\n]+"), "\n")
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", params)[1].edit, "utf-16")
  assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) == 0 end), "the diagnostic stayed")
  vim.cmd("silent write")
end

local is_done, fault = pcall(session)
io.stderr:write(fault or "")
vim.cmd(is_done and "quit" or "cquit")
