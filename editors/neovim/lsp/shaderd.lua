-- Neovim does not know WESL, whose syntax is close enough.
vim.filetype.add({ extension = { wesl = 'wgsl' } })

---@type vim.lsp.Config
return {
  cmd = { 'shaderd' },
  -- In all but the first, it answers only inside shader strings.
  filetypes = { 'wgsl', 'javascript', 'javascriptreact', 'typescript', 'typescriptreact', 'html', 'vue', 'svelte', 'rust' },
  root_markers = { 'shaderd.toml', '.git' },
  on_attach = function(client, buffer)
    -- These would also change how a host's own server behaves.
    if vim.bo[buffer].filetype ~= 'wgsl' then
      return
    end
    -- Folded constants are inlay hints, which Neovim hides by default.
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    -- Else the first completion would be typed in before you choose.
    vim.bo[buffer].completeopt = 'menuone,noselect,popup'
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
  end,
}
