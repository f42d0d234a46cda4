-- Prints the open file's error, applies its quick fix, renames what is there, and saves.
-- A failure ends this script early, and the next command on Neovim's command line exits with 1.

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "gave up waiting for " .. what)
end

local start = vim.lsp.start or vim.lsp.start_client -- Neovim 0.7 has only the second.
local client = start({ name = "skslc", cmd = { vim.env.SKSLC, "lsp" }, root_dir = vim.fn.getcwd() })
vim.lsp.buf_attach_client(0, assert(client, "the server did not start"))

await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
local marked = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
io.stdout:write(("line %d, `%s`: %s"):format(found.lnum + 1, marked, found.code))

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
vim.lsp.buf.code_action()
await("the fix to clear the diagnostics", function() return #vim.diagnostic.get(0) == 0 end)

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
local fixed = vim.b.changedtick
vim.lsp.buf.rename("level")
await("the rename", function() return vim.b.changedtick > fixed end)
vim.cmd("wq")
