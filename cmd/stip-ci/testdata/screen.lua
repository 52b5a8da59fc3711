-- Prints Neovim's screen with a diagnostic and its code actions open. It runs a second Neovim, under init.lua, in a terminal.

vim.o.columns, vim.o.lines = 120, 32
vim.cmd.redraw()
local neovim = { "nvim", "--clean", "-n", "-u", "init.lua", "-c", "set number winborder=single", "+14", "Vault.sol" }
local job = vim.fn.jobstart(neovim, { term = true, width = 120, height = 30 })

local function screen()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n"
end

local function await(text)
  assert(vim.wait(60000, function() return screen():find(text, 1, true) end, 10), "never saw " .. text .. " in\n" .. screen())
end

await("E  14")
vim.fn.chansend(job, vim.keycode("<C-w>d"))
await("Diagnostics:")
vim.fn.chansend(job, "gra")
await("cancels)")
io.stdout:write((screen():gsub(" +\n", "\n")))
vim.fn.jobstop(job)
