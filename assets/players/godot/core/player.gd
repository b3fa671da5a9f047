# gdlint: disable=max-public-methods
class_name JudderPlayer
extends RefCounted
## Plays the shakes of a Judder bank on one camera.
##
## Positions and rotations are in the game's own axes and units. Each can be Godot's own type, or
## a [constant Pose]. A bad call emits [signal failed], and changes nothing.

## With nothing connected, each message goes to the debugger once.
signal failed(message: String)
## The game has called one of the options menu's setters.
signal settings_changed

const Axes := preload("axes.gd")
const Bank := preload("bank.gd")
const Camera := preload("camera.gd")
const Feed := preload("feed.gd")
const Frame := preload("frame.gd")
const Instance := preload("instance.gd")
const Journal := preload("journal.gd")
const Link := preload("link.gd")
const Owners := preload("owners.gd")
const Pose := preload("pose.gd")
const Reader := preload("reader.gd")
const Stage := Camera.Stage
const STAGE_WORDS: PackedStringArray = ["shakes", "kick", "trauma"]
const NUMBER := [TYPE_FLOAT, TYPE_INT]
const VECTOR := [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_OBJECT]
## Each option, and the types that it may have.
const FLAG := [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]
const PLAY_OPTIONS := {
	"scale": NUMBER,
	"at": VECTOR,
	"source": [TYPE_STRING, TYPE_STRING_NAME],
	"direction": VECTOR,
	"space": [TYPE_QUATERNION, TYPE_OBJECT],
	"inputs": [TYPE_DICTIONARY],
	"seed": NUMBER,
}
const FALLOFF_OPTIONS := {
	"inner_radius": NUMBER,
	"outer_radius": NUMBER,
	"linear": FLAG,
	"orient": FLAG,
	"travel_speed": NUMBER,
}

## Of the last update.
var frame: Frame
## The messages of the live link.
var link: Link
## Plays that follow something in the game.
var owners: Owners
## Whether the project has "flash", "hit_stop" and "rumble" on in the game.
var in_game := {flash = false, hit_stop = false, rumble = false}
var _further: Array[PackedByteArray] = []
var _logged := {}
var _camera := Camera.new()
var _bank: Bank
# The bank of another player, whose shakes this one plays.
var _shared: Bank
var _bytes: PackedByteArray
# They outlast a bank that is unloaded for a while.
var _group_settings := {}
var _sources := {}
var _scale_factor := 1.0
# It is there while an input may set itself.
var _feed: Feed


## [param unit] is the centimetres in the game's unit of length, if it is not the usual one.
func _init(axes := Axes.Kind.Y_UP, unit := 0.0) -> void:
	frame = Frame.new(Axes.new(axes, unit))
	link = Link.new(self, _camera, frame, _define.bind("the editor's bank", true), _describe)
	owners = Owners.new(self, _camera)


## Loads or reloads a bank. Shakes that play go on with the new numbers. After an error, the old
## bank stays. [param file] is for the error's message.
func load_bank(bytes: PackedByteArray, file := "") -> bool:
	# The editor's bank plays for as long as the link lasts.
	if not _define(bytes, file, link.journal == null):
		return false
	link.own_bank = bytes
	return true


## Plays these banks beside the one that is loaded. A name keeps its first meaning, and the first
## bank's stack counts. After an error, nothing changes.
func set_further_banks(banks: Array[PackedByteArray]) -> bool:
	if not banks.all(func(bytes: PackedByteArray) -> bool: return _define(bytes, "a further bank", false)):
		return false
	_further = banks.duplicate()
	return _bank == null or _define(_bytes, "", true)


## Takes over the options menu's settings of another player.
func copy_settings(other: RefCounted) -> void:
	frame.intensity = other.frame.intensity
	frame.flash_intensity = other.frame.flash_intensity
	frame.rumble_intensity = other.frame.rumble_intensity
	_scale_factor = other._scale_factor
	_group_settings = other._group_settings.duplicate()
	_apply_group_settings()


## For an object: plays the bank of a camera's player, with its settings, and without its offsets and limits.
func share_bank(other: RefCounted) -> void:
	if other._bank != _shared:
		_shared = other._bank
		_use(_shared.for_object())
	copy_settings(other)
	_scale_factor = 1.0


## Nothing plays, so an object's player needs no updates.
func is_at_rest() -> bool:
	return _camera.is_at_rest()


func get_shake_names() -> PackedStringArray:
	return PackedStringArray(_camera.shakes.keys())


func get_input_names() -> PackedStringArray:
	return PackedStringArray(_camera.mixer.inputs.map(_name_of))


func get_output_names() -> PackedStringArray:
	return PackedStringArray(frame.outputs.map(_name_of))


func get_group_names() -> PackedStringArray:
	return PackedStringArray(_camera.mixer.groups.map(_name_of))


## The horizontal FOV of the project's camera. A 2D game passes it to [method update].
func get_fov() -> float:
	return _bank.fov if _bank else 90.0


## The sum of every delta.
func get_time() -> float:
	return _camera.real


func get_trauma() -> float:
	return _camera.trauma.at(_game_time()) if _camera.firsts[Stage.TRAUMA] else 0.0


## Call it once a frame, with the real seconds since the last one and the unshaken view. The
## view's FOV is vertical if there is an [param aspect], and otherwise horizontal.
func update(delta: float, view: Pose, aspect := 0.0) -> Frame:
	if _feed:
		_feed_inputs(delta if delta < INF else 0.0, view, aspect)
	_camera.advance(delta, frame)
	if owners.by_source:
		owners.sweep(_sources)
	frame.begin(view, aspect)
	if _camera.may_aim:
		_camera.run_gameplay(frame)
	_camera.run_stack(frame)
	if frame.flash + frame.vignette > 0.0 or _camera.frame_limiter.is_lit:
		_camera.limit_flashes(frame)
	if link.fade_end > _camera.real:
		link.fade()
	frame.finish(view, aspect, _camera.dilation == 0.0)
	if link.journal:
		link.note_frame()
	return frame


## The next view is another camera's. Inputs that set themselves take the jump for no motion.
func cut() -> void:
	if _feed:
		_feed.forget()


## Returns a handle for this play. It is 0 after an error, or in the shake's cooldown. The options:
## [br]- scale: multiplies the whole shake.
## [br]- at: plays it from a position, with the falloff that the shake stores.
## [br]- source: plays it from the source of this name.
## [br]- direction: from the camera toward the cause. The shake's forward axis turns that way.
## [br]- space: moves along the axes of this quaternion. The identity gives the world's.
## [br]- inputs: a dictionary of values for this play alone.
## [br]- seed: picks the random numbers. Without it, each play draws the next.
func play(name: String, options := {}) -> int:
	if not _is_known(name in _camera.shakes, "shake", name) or not _has(Stage.SHAKES):
		return 0
	var instance := Instance.new(_camera.shakes[name], _camera.clock, _camera.mixer)
	if options and not _read_options(instance, options):
		return 0
	var given: int = options.get("seed", -1)
	var take := given if given >= 0 else _camera.history_of(instance.shake).plays
	var numbers := instance.describe_play(take) if link.journal else PackedFloat64Array()
	instance.scale = _shown_scale(instance.scale)
	instance.is_halved = _scale_factor < 1.0
	var handle := _camera.play(instance, take, frame.unshaken)
	if link.journal:
		link.journal.note("play", instance.describe_names(), [handle], numbers)
	return handle


func is_playing(handle: int) -> bool:
	return not _plays(handle).is_empty()


func set_play_scale(handle: int, scale: float) -> void:
	if _is_finite("a scale", scale):
		_note("set_play_scale", [], [handle, scale])
		for instance in _plays(handle):
			instance.scale = _shown_scale(scale)
			instance.is_halved = _scale_factor < 1.0


func set_play_input(handle: int, name: String, value: float) -> void:
	var index := _input_index(name, value)
	if index >= 0:
		_note("set_play_input", [name], [handle, value])
		_camera.advance_paces(true)
		for instance in _plays(handle):
			instance.inputs[index] = value


## Each stop blends out, unless it is [param immediate].
func stop(handle: int, immediate := false) -> void:
	_note("stop", [], [handle, immediate])
	_camera.stop(func(instance: Instance) -> bool: return instance.handle == handle, immediate)


func stop_shake(name: String, immediate := false) -> void:
	_note("stop_shake", [name], [immediate])
	_camera.stop(func(instance: Instance) -> bool: return instance.shake.name == name, immediate)


func stop_source(name: String, immediate := false) -> void:
	_note("stop_source", [name], [immediate])
	var source: Bank.Source = _sources.get(name, Bank.Source.new())
	_camera.stop(func(instance: Instance) -> bool: return instance.source == source, immediate)


## Also kicks, trauma and hit-stops.
func stop_all(immediate := false) -> void:
	_note("stop_all", [], [immediate])
	_camera.stop_all(immediate)


func set_input(name: String, value: float) -> void:
	var index := _input_index(name, value)
	if index >= 0:
		_camera.mixer.inputs[index].is_taken = true
	if name in link.held and index >= 0:
		link.held[name] = value
	elif index >= 0:
		_note("set_input", [name], [value])
		var input := _camera.mixer.inputs[index]
		_camera.advance_paces(true)
		input.leave(input, value, _camera.real)


## Tilts the view toward a side of the screen, in degrees and degrees a second.
func kick(right: float, up: float, angle: float, speed: float) -> void:
	if _has(Stage.KICK) and _is_finite("a kick", right + up + angle + speed):
		if right != 0.0 or up != 0.0 or _fail("a kick needs a direction"):
			_note("kick", [], [right, up, angle, speed])
			_camera.kicks.kick(right, up, angle, speed, _game_time())


## Kicks in random directions. A [param take] of -1 draws the next random numbers.
func vibrate(duration: float, max_angle: float, speed: float, interval := 0.05, take := -1) -> void:
	if _has(Stage.KICK) and _is_finite("a vibration", duration + max_angle + speed + interval):
		var values := PackedFloat64Array([duration, max_angle, speed, interval])
		var taken := _camera.vibrate(values, take as Variant if take >= 0 else null)
		_note("vibrate", [], values + Journal.halves(taken))


func add_trauma(amount: float) -> void:
	if _has(Stage.TRAUMA) and _is_finite("trauma", amount):
		_note("add_trauma", [], [amount])
		_camera.add_trauma(amount)


func hit_stop(duration: float, time_scale := 0.0) -> void:
	if _is_finite("a hit-stop", duration + time_scale):
		_note("hit_stop", [], [duration, time_scale])
		_camera.hit_stop(clampf(duration, 0.0, Camera.Clock.MAX_SECONDS), clampf(time_scale, 0.0, 1.0), 0)


## Adds or moves a source. A new one with no [param falloff] fades out from 1 to 10 metres. Its keys
## are inner_radius, outer_radius, linear, orient and travel_speed.
func set_source(name: String, position: Variant, falloff := {}) -> void:
	if not _are_options("a falloff", falloff, FALLOFF_OPTIONS):
		return
	var location := _read(position)
	var given := Bank.Falloff.new()
	given.inner = falloff.get("inner_radius", 0.0) * frame.axes.unit
	given.outer = falloff.get("outer_radius", 0.0) * frame.axes.unit
	given.is_linear = falloff.get("linear", false)
	given.orients = falloff.get("orient", false)
	given.speed = falloff.get("travel_speed", 0.0) * frame.axes.unit
	if _is_finite(name, location.x + location.y + location.z + given.inner + given.outer + given.speed):
		var source := _source_named(name)
		source.location = location
		source.is_moved = true
		if falloff:
			source.falloff = given
			source.is_tuned = true
		if link.journal:
			_note_source(source, source.is_tuned)


## Its shakes end at once.
func remove_source(name: String) -> void:
	stop_source(name, true)
	_note("remove_source", [name], [])
	_is_known(_sources.erase(name), "source", name)


## Fades a modifier of the stack in or out.
func set_enabled(name: String, enabled: bool, immediate := false) -> void:
	var modifier := _camera.modifier_named(name)
	if _is_known(modifier != null, "modifier", name):
		_note("set_enabled", [name], [enabled, immediate])
		modifier.switch(enabled, immediate, _game_time())


## The key is "strength", trauma's "power", or a channel such as "pitch", in centimetres or degrees.
func set_modifier_value(name: String, key: String, value: float) -> void:
	var modifier := _camera.modifier_named(name)
	if _is_known(modifier != null, "modifier", name) and _is_finite(name, value):
		if modifier.set_value(key, value):
			_note("set_modifier_value", [name, key], [value])
		else:
			_fail('the modifier "%s" has no value "%s"' % [name, key])


## The game's own speed, without hit-stops: 0.2 is slow motion, and 0 a pause.
func set_time_dilation(dilation: float) -> void:
	if _is_finite("the time dilation", dilation) and clampf(dilation, 0.0, 100.0) != _camera.dilation:
		_camera.dilation = clampf(dilation, 0.0, 100.0)
		_note("set_time_dilation", [], [dilation])
		_camera.change_dilation()


## This and the next three are the player's settings. At 0, nothing of that kind remains.
func set_intensity(intensity: float) -> void:
	if _is_finite("the intensity", intensity):
		frame.intensity = clampf(intensity, 0.0, 10.0)
	_note_settings()


func set_group_intensity(name: String, intensity: float) -> void:
	var group := _camera.mixer.group_named(name)
	if _is_known(group != null, "group", name) and _is_finite(name, intensity):
		group.setting = clampf(intensity, 0.0, 10.0)
		_group_settings[name] = group.setting
		_note("set_group_intensity", [name], [intensity])
		_camera.refresh_ducks()
		settings_changed.emit()


func set_flash_intensity(intensity: float) -> void:
	if _is_finite("the flash intensity", intensity):
		frame.flash_intensity = clampf(intensity, 0.0, 1.0)
	_note_settings()


func set_rumble_intensity(intensity: float) -> void:
	if _is_finite("the rumble intensity", intensity):
		frame.rumble_intensity = clampf(intensity, 0.0, 1.0)
	_note_settings()


## While on, shakes start at half scale.
func set_split_screen(split_screen: bool) -> void:
	_scale_factor = 0.5 if split_screen else 1.0
	_note_settings()


## Gives later plays other random numbers. The editor shows seed 0.
func set_seed(key: int) -> void:
	_camera.key = key
	_note("set_seed", [], Journal.halves(key))
	_camera.trauma.define(_camera.trauma.shake, key, _camera.real)


func _define(bytes: PackedByteArray, file: String, plays: bool) -> bool:
	var reader := Reader.new(bytes)
	var bank := Bank.new(reader)
	if reader.error:
		return _fail("%s: %s" % [file, reader.error] if file else reader.error)
	if not plays:
		return true
	for further in _further:
		bank.extend(Bank.new(Reader.new(further)))
	if bytes != _bytes:
		_forget_groups_not_in(bank)
	_bytes = bytes
	return _use(bank)


func _use(bank: Bank) -> bool:
	_bank = bank
	in_game = bank.in_game
	_camera.define(bank)
	_apply_group_settings()
	frame.define_outputs(bank.outputs)
	if _feed == null and bank.inputs.any(func(input: Camera.Mixer.Value) -> bool: return input.feed > 0):
		_feed = Feed.new()
	frame.flat_width = bank.flat_width
	frame.snaps = bank.snaps
	for definition in bank.sources:
		var source := _source_named(definition.name)
		if not source.is_moved:
			source.location = definition.location
		if not source.is_tuned:
			source.falloff = definition.falloff
	return true


# A reload that drops a group drops its setting, as in every player.
func _forget_groups_not_in(bank: Bank) -> void:
	var names := bank.groups.map(_name_of)
	for group in _camera.mixer.groups:
		if group.name not in names:
			_group_settings.erase(group.name)


func _apply_group_settings() -> void:
	for group in _camera.mixer.groups:
		if group.setting != _group_settings.get(group.name, group.setting):
			group.setting = _group_settings[group.name]
			_camera.refresh_ducks()


# A snapshot, for the editor to record from.
func _describe() -> void:
	var authored := _bank.sources.map(_name_of)
	_note_settings(false)
	for source: Bank.Source in _sources.values():
		if source.is_moved or not source.name in authored:
			_note_source(source, source.is_tuned or not source.name in authored)
	_camera.describe(link.journal)


func _note(call: String, texts: PackedStringArray, numbers: PackedFloat64Array) -> void:
	if link.journal:
		link.journal.note(call, texts, numbers)


func _note_settings(are_new := true) -> void:
	_note("settings", [], [frame.intensity, frame.flash_intensity, frame.rumble_intensity, _scale_factor < 1.0])
	if are_new:
		settings_changed.emit()


func _note_source(source: Bank.Source, is_tuned: bool) -> void:
	var reach := source.falloff
	var tuned := [reach.inner, reach.outer, reach.is_linear, reach.orients, reach.speed] if is_tuned else []
	_note("set_source", [source.name], [source.location.x, source.location.y, source.location.z] + tuned)


func _are_options(what: String, options: Dictionary, known: Dictionary) -> bool:
	for option: Variant in options:
		if not option in known:
			return _fail('%s has no option "%s"; use one of %s' % [what, option, ", ".join(known.keys())])
		if not typeof(options[option]) in known[option]:
			return _fail('the option "%s" of %s cannot be %s' % [option, what, type_string(typeof(options[option]))])
	return true


func _read_options(instance: Instance, options: Dictionary) -> bool:
	if not _are_options("a play", options, PLAY_OPTIONS):
		return false
	var place := _read(options.get("at", Vector3.ZERO))
	var toward := _read(options.get("direction", Vector3.ZERO))
	var turn := _read(options.get("space", Quaternion.IDENTITY))
	var source: String = options.get("source", "")
	instance.scale = options.get("scale", 1.0)
	if not _is_finite(
		instance.shake.name, instance.scale + place.x + place.y + place.z + toward.x + toward.y + toward.z + turn.x
	):
		return false
	if "at" in options:
		instance.source = Bank.Source.new()
		instance.source.location = place
	elif source:
		if not _is_known(source in _sources, "source", source):
			return false
		instance.source = _sources[source]
	var inputs: Dictionary = options.get("inputs", {})
	for input: String in inputs:
		var index := _input_index(input, inputs[input] if typeof(inputs[input]) in NUMBER else NAN)
		if index < 0:
			return false
		instance.inputs[index] = inputs[input]
	if "space" in options:
		instance.space = turn
	var length := toward.distance_to(Pose.new())
	if length > 0.0 and length < INF:
		toward.face(toward.x, toward.y, toward.z)
		instance.space = toward
	return true


# From a vector, a quaternion or a pose in the game's axes. Anything else, or one that is not
# finite, gets a NaN for its X.
func _read(value: Variant) -> Pose:
	var pose := Pose.new()
	if value is Pose:
		pose.copy(value)
	elif value is Quaternion:
		pose.set_rotation(value.x, value.y, value.z, value.w)
	elif typeof(value) in VECTOR and typeof(value) != TYPE_OBJECT:
		pose.place(value.x, value.y, value.z if value is Vector3 or value is Vector3i else 0.0)
	else:
		pose.x = NAN
	var is_sound := is_finite(pose.x + pose.qx + pose.qy + pose.qz + pose.qw)
	frame.axes.read(pose, pose)
	pose.x = pose.x if is_sound else NAN
	return pose


static func _name_of(item: Object) -> String:
	return item.get("name")


func _game_time() -> float:
	return _camera.clock.at(_camera.real)


func _shown_scale(scale: float) -> float:
	return clampf(scale, -1000.0, 1000.0) * _scale_factor


func _plays(handle: int) -> Array[Instance]:
	return _camera.plays().filter(func(instance: Instance) -> bool: return instance.handle == handle)


func _source_named(name: String) -> Bank.Source:
	if not name in _sources:
		_sources[name] = Bank.Source.new()
		_sources[name].name = name
		_sources[name].falloff = Bank.Falloff.new()
	return _sources[name]


# Sets the inputs that follow the view.
func _feed_inputs(delta: float, view: Pose, aspect: float) -> void:
	var has_values := false
	var is_followed := false
	for input in _camera.mixer.inputs:
		if input.feed == 0 or input.is_taken:
			continue
		if not is_followed:
			is_followed = true
			frame.read(view, aspect, _feed.view)
			has_values = _feed.follow(delta)
		var value := _feed.value(input.feed) if has_values else input.target
		if link.held or input.limit(value) != input.target:
			link.nudge(input.name, value)
	if not is_followed:
		_feed = null


func _input_index(name: String, value: float) -> int:
	var index := _camera.mixer.input_index(name)
	return index if _is_known(index >= 0, "input", name) and _is_finite(name, value) else -1


func _has(stage: int) -> bool:
	return _is_known(_camera.firsts[stage] != null, "modifier of the type", STAGE_WORDS[stage])


# A sum is finite only if each of its parts is.
func _is_finite(what: String, sum: float) -> bool:
	return is_finite(sum) or _fail("a number for %s is not finite" % what)


func _is_known(exists: bool, kind: String, name: String) -> bool:
	if exists or _bank == null:
		return exists or _fail("no bank is loaded")
	_note("missing", [kind, name], [])
	var names: PackedStringArray = (
		{shake = get_shake_names(), input = get_input_names(), group = get_group_names()}.get(kind, [])
	)
	var nearest := ""
	for other in names:
		if not nearest or other.to_lower().similarity(name.to_lower()) > nearest.to_lower().similarity(name.to_lower()):
			nearest = other
	var hint := ' (the nearest is "%s")' % nearest if nearest else ""
	return _fail('there is no %s "%s"%s; check the name, and export the bank again' % [kind, name, hint])


func _fail(message: String) -> bool:
	if failed.get_connections().is_empty() and not message in _logged:
		_logged[message] = true
		push_error("Judder: " + message)
	failed.emit(message)
	return false
