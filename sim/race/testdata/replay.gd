# Shows the states of states.txt to three exported drivers, and prints their controls.
extends SceneTree


func _init() -> void:
	var scripts := [load("res://car0.gd"), load("res://car1.gd"), load("res://car2.gd")]
	var drivers := []
	var lines := FileAccess.get_file_as_string("res://states.txt").split("\n", false)
	var said := PackedStringArray()
	for row in lines.size():
		var n := lines[row].split_floats(" ")
		var position := Vector2(n[0], -n[1])
		var heading := Vector2(n[2], -n[3])
		if row < 3:
			drivers.append(scripts[row].new(position, heading))
		drivers[row % 3].observe(position, heading, Vector2(n[4], -n[5]), -n[6], n[7], int(n[8]))
		if row % 3 == 2:
			for driver: Variant in drivers:
				driver.drive(drivers)
				said.append("%f %f %f" % [-driver.wheel, driver.pedal, driver.brake])
	print("\n".join(said))
	quit()
