-- Uses the server in a real Neovim, set up as the manual says, on a copy of examples/triton.
local manual = table.concat(vim.fn.readfile(arg[1]), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
end

local function wait_for_rules(buffer, expected)
  wait_for("the rules " .. vim.inspect(expected), function()
    local rules = vim.tbl_map(function(found)
      return found.code
    end, vim.diagnostic.get(buffer))
    return vim.deep_equal(rules, expected)
  end)
end

local function open(path)
  vim.cmd.edit(path)
  wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  return vim.api.nvim_get_current_buf()
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, position, 30000, 0).result
end

local function wait_for_line(line)
  wait_for("the line " .. line, function()
    return vim.tbl_contains(vim.fn.getline(1, "$"), line)
  end)
end

-- A quick fix, behind characters of several bytes.
local model = open("models/resnet50/config.pbtxt")
vim.fn.append("$", 'metric_tags { key: "é" value: "😀" } response_cahce { enable: true }')
wait_for_rules(model, { "unknown-field" })
vim.fn.search("cahce")
vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
wait_for_line('metric_tags { key: "é" value: "😀" } response_cache { enable: true }')
wait_for_rules(model, {})

vim.fn.search("KIND_GPU")
assert(ask("textDocument/hover").contents.value:find("On each GPU", 1, true))

-- Neovim can expand the snippet of a completion.
vim.fn.append("$", "")
vim.fn.cursor("$", 1)
local warmup = vim.iter(ask("textDocument/completion").items):find(function(item)
  return item.label == "model_warmup"
end)
vim.snippet.expand(warmup.textEdit.newText)
wait_for_line("model_warmup {")
wait_for_rules(model, { "triton-warmup-skipped" })

vim.lsp.buf.format()
wait_for_line("dynamic_batching { preferred_batch_size: [8, 16] }")

-- An ensemble follows the unsaved text of its member, and leads there.
local ensemble = open("models/classify/config.pbtxt")
vim.fn.setbufline(model, 3, "max_batch_size: 1")
vim.fn.setbufline(model, 6, "")
wait_for_rules(ensemble, { "triton-step-batch-size" })
vim.fn.search('"resnet50"')
vim.lsp.buf.definition()
wait_for("the jump", function()
  return vim.api.nvim_get_current_buf() == model
end)

print("Neovim shows diagnostics, fixes, hovers, completes, formats and jumps\n")
