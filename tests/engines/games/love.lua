-- Draws one shot a frame with LÖVE, and saves the window's picture.
local shots = require("shots")
local next_shot = 1

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.draw()
  local shot = shots[next_shot]
  if not shot then
    return love.event.quit()
  end
  next_shot = next_shot + 1

  love.graphics.reset()
  if shot.pixelArt then
    love.graphics.setDefaultFilter("nearest", "nearest")
  end
  local image = love.graphics.newImage(shot.image)
  for _, line in ipairs(shot.lines) do
    assert(loadstring("local image = ...; " .. line))(image)
  end

  love.graphics.clear(love.math.colorFromBytes(shot.background))
  love.graphics.translate(shot.x, shot.y)
  love.graphics.scale(shot.zoom)
  for _, quad in ipairs(shot.quads) do
    local i, j, columns, rows = unpack(quad.source)
    local x, y, width, height = unpack(quad.target)
    local part = love.graphics.newQuad(i, j, columns, rows, image:getDimensions())
    love.graphics.draw(image, part, x, y, 0, width / columns, height / rows)
  end

  love.graphics.captureScreenshot(function(picture)
    local file = assert(io.open(shot.frame, "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end)
end
