-- Drives the server as a user would. The set-up from docs/editors.md runs first, in a folder that holds Vault.sol.

local function expect(what, holds)
  if not vim.wait(60000, holds, 10) then
    error("never saw " .. what .. ", but " .. vim.inspect(vim.diagnostic.get(0)))
  end
  io.stdout:write("saw ", what, "\n")
end

local function finding()
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic) return diagnostic.code == "reentrancy" end)
end

local function line(number) return vim.api.nvim_buf_get_lines(0, number, number + 1, true)[1] end

local status
vim.lsp.config("stip_ci", { on_exit = function(code) status = code end })

vim.cmd.edit("Vault.sol")
expect("the finding", function() return finding() and finding().lnum == 11 end)
local sent = finding().user_data.lsp
assert(#sent.relatedInformation >= 3, "it has no steps")
assert(sent.codeDescription.href:find("rules.md#reentrancy", 1, true), "it has no link")

vim.api.nvim_buf_set_text(0, 11, 8, 11, 8, { "/* é😀 */ " })
expect("its column after wide characters", function() return finding() and line(11):sub(finding().col + 1):find("^msg.sender.call") end)

vim.api.nvim_buf_set_lines(0, 10, 10, true, { "        uint256 half =" })
expect("it stay beside a syntax error", function() return #vim.diagnostic.get(0) > 1 and finding() and finding().lnum == 12 end)
vim.api.nvim_buf_set_lines(0, 10, 11, true, {})
expect("the syntax error go", function() return #vim.diagnostic.get(0) == 1 and finding() and finding().lnum == 11 end)

vim.api.nvim_win_set_cursor(0, { 12, 0 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("^Suppress") end })
expect("it suppressed", function()
  return #vim.diagnostic.get(0) == 0 and line(11):find("        // stip-ci-disable-next-line reentrancy", 1, true)
end)

vim.lsp.get_clients()[1]:stop()
expect("a clean exit", function() return status == 0 end)
