extends RefCounted
## Everything that plays, and the stepping of its time. Each thing happens at its own moment,
## whatever the frame rate.

const Bank := preload("bank.gd")
const Clock := preload("clock.gd")
const Frame := preload("frame.gd")
const Instance := preload("instance.gd")
const Journal := preload("journal.gd")
const Kicks := preload("kicks.gd")
const Limiter := preload("limiter.gd")
const Mixer := preload("mixer.gd")
const Modifier := preload("modifier.gd")
const Pose := preload("pose.gd")
const Random := preload("random.gd")
const Trauma := preload("trauma.gd")
const Stage := Modifier.Stage
const MAX_INSTANCES := 256
## A hit-stop from further away would freeze the game for something that is hardly felt.
const LEAST_HIT_STOP_ATTENUATION := 0.5

var real := 0.0
## The game's own, without hit-stops.
var dilation := 1.0
var key := 0
var clock := Clock.new()
var mixer := Mixer.new()
var kicks := Kicks.new()
var trauma := Trauma.new(clock, mixer)
## By name.
var shakes := {}
## For each stage that cues go to, its first modifier.
var firsts: Array[Modifier] = [null, null, null]

## Whether a shake of the bank moves the aim.
var may_aim := false
## A frame can show what fell between two steps, such as the gap before a new play.
var frame_limiter := Limiter.new(Limiter.FRAME_WINDOW)
var _limits_flashes := true
var _limiter := Limiter.new(Limiter.STEP_WINDOW)
var _hit_stops := Clock.HitStops.new()
# Its dilation is the hit-stops' alone.
var _slowed := Clock.new()
var _stack: Array[Modifier] = []
var _has_offset := false
# In the order that they started.
var _active: Array[Instance] = []
var _travelling: Array[Instance] = []
var _events := PackedStringArray()
var _serial := 0
var _histories: Dictionary[String, History] = {}
# Nothing fires, arrives or ends before this real time. Each call that may change that resets it.
var _wakes_at := -INF
# It spares a frame the search for something that flashes.
var _may_flash := false
var _due_time := INF
var _due: Callable


## What plays goes on from the same age. A shake that the bank lacks ends.
func define(bank: Bank) -> void:
	advance_paces(true)
	_sweep()
	var old_inputs := bank.inputs.map(func(input: Mixer.Value) -> int: return mixer.input_index(input.name))
	mixer.define(bank.inputs, bank.groups, bank.ducks, real, clock.at(real))
	shakes = {}
	for shake in bank.shakes:
		may_aim = may_aim or shake.has_gameplay
		shakes[shake.name] = shake
	for name: String in _histories.keys():
		if not name in shakes:
			_histories.erase(name)
	var goes_on := func(instance: Instance) -> bool: return instance.shake.name in shakes
	_active = _active.filter(goes_on)
	_travelling = _travelling.filter(goes_on)
	for instance: Instance in _active + _travelling:
		var own := {Mixer.Followed.STREAK: instance.inputs[Mixer.Followed.STREAK]}
		for index in old_inputs.size():
			if old_inputs[index] in instance.inputs:
				own[index] = instance.inputs[old_inputs[index]]
		instance.inputs = own
		instance.redefine(shakes[instance.shake.name], real)
		instance.steady(real)
	_limits_flashes = bank.limits_flashes
	_define_stack(bank)
	refresh_ducks()


## All that it remembers, so that a replay can begin here.
func describe(journal: Journal) -> void:
	var game := clock.at(real)
	journal.note("set_seed", [], Journal.halves(key))
	journal.note("set_time_dilation", [], [dilation])
	for group in mixer.groups:
		journal.note("set_group_intensity", [group.name], [group.setting])
	for modifier in _stack:
		modifier.describe(journal, game)
	for input in mixer.inputs:
		journal.note("input", [input.name], [input.at(real), input.target, input.speed(real)])
	for name in _histories:
		var past := _histories[name]
		if past.last_real > -INF:
			journal.note("cooldown", [name], [game - past.last_game, real - past.last_real, past.streak])
	kicks.describe(journal, game)
	trauma.describe(journal, real)
	for instance in plays():
		instance.describe(journal, real, instance in _travelling)
	for name in _histories:
		var past := _histories[name]
		if past.rests_until > real:
			journal.note("hit_stop_rest", [name], [past.rests_until - real, past.hit_stop_by])
	for held in _hit_stops.running:
		journal.note("held", [], [held[0] - real, held[1], held[2]])
	for group in mixer.groups:
		for duck in group.ducks:
			journal.note(
				"duck", [group.name, mixer.groups[duck.upon].name], [group.factor(duck, game), group.is_ducking]
			)


func history_of(shake: Bank.Shake) -> History:
	if not shake.name in _histories:
		_histories[shake.name] = History.new()
	return _histories[shake.name]


func is_at_rest() -> bool:
	var game := clock.at(real) + Clock.EPSILON
	return not (_active or _travelling or game < kicks.rests_at or kicks.next_kick() < INF or game < trauma.drained_at)


func modifier_named(name: String) -> Modifier:
	for modifier in _stack:
		if modifier.name == name:
			return modifier
	return null


## Those that have not ended, travelling or not.
func plays() -> Array[Instance]:
	var all := _active.filter(func(instance: Instance) -> bool: return not instance.has_ended(real))
	all.append_array(_travelling)
	return all


## Returns the play's handle, or 0 in the shake's cooldown.
func play(instance: Instance, take: int, view: Pose) -> int:
	var shake := instance.shake
	var now := instance.clock.at(real)
	var past := history_of(shake)
	var last := past.last_real if shake.is_real_time else past.last_game
	if now + Clock.EPSILON < last + shake.cooldown:
		return 0
	var streak := 0 if now + Clock.EPSILON >= last + shake.streak_reset else past.streak + 1
	instance.inputs[Mixer.Followed.STREAK] = float(streak)
	var play_seed := shake.play_seed(key, take)
	var variation := Random.mix(play_seed, -2)
	var falloff := instance.falloff()
	var travel_time := 0.0
	if falloff:
		var origin := instance.source.location
		var distance := origin.distance_to(view)
		instance.attenuation = falloff.attenuation(distance)
		if falloff.speed > 0.0 and distance < INF:
			travel_time = distance / falloff.speed
		if falloff.orients:
			instance.space = Pose.new()
			instance.space.face(origin.x - view.x, origin.y - view.y, origin.z - view.z)
	past.plays += 1
	if instance.attenuation > 0.0:
		past.last_game = clock.at(real)
		past.last_real = real
		past.streak = streak
	_serial += 1
	var running := _first_of(plays(), shake) if shake.is_single and instance.attenuation > 0.0 else null
	if running:
		running.measure(view)
	instance.handle = running.handle if running else _serial
	instance.start = now + travel_time
	instance.strength = 1.0 + shake.vary_strength * (2.0 * Random.draw(variation, 0) - 1.0)
	instance.begin(play_seed, 1.0 + shake.vary_rate * (2.0 * Random.draw(variation, 1) - 1.0))
	if travel_time == 0.0:
		_start(instance)
	else:
		_enlist(_travelling, instance)
		refresh_ducks()
	_may_flash = _may_flash or shake.flashes
	_catch_up(real)
	advance_paces(false)
	return instance.handle


func stop(matches: Callable, immediate: bool) -> void:
	_travelling = _travelling.filter(func(instance: Instance) -> bool: return not matches.call(instance))
	for instance in _active:
		if matches.call(instance):
			instance.stop(real, immediate)
	refresh_ducks()


func stop_all(immediate: bool) -> void:
	stop(func(_instance: Instance) -> bool: return true, immediate)
	trauma.stop(clock.at(real), immediate)
	kicks.stop(clock.at(real), immediate)
	_hit_stops.end(INF)
	change_dilation()


## With no [param take], it draws the next. Returns the take.
func vibrate(values: PackedFloat64Array, take: Variant) -> int:
	_serial += 1
	var taken: int = _serial if take == null else take
	kicks.vibrate(values, Random.mix(Random.mix(1, key), taken), clock.at(real))
	_wakes_at = -INF
	return taken


func add_trauma(amount: float) -> void:
	advance_paces(true)
	trauma.add(amount, real)
	_may_flash = true


func hit_stop(duration: float, time_scale: float, fired_by: int) -> void:
	_hit_stops.add(duration, time_scale, fired_by, real)
	change_dilation()


func change_dilation() -> void:
	advance_paces(true)
	_slowed.set_dilation(_hit_stops.time_scale(-1), real)
	clock.set_dilation(dilation * _slowed.dilation, real)
	for instance in _active:
		if instance.own_clock:
			instance.own_clock.set_dilation(dilation * _hit_stops.time_scale(instance.handle), real)
	_wakes_at = -INF


## Split before anything that a rate depends on changes.
func advance_paces(splits: bool) -> void:
	for instance in _active:
		if instance.is_paced:
			instance.advance(real, splits)
	if trauma.is_paced:
		trauma.advance(real, splits)


## Call it after a shake has started or stopped.
func refresh_ducks() -> void:
	for index in mixer.groups.size():
		var group := mixer.groups[index]
		if group.ducks:
			group.set_ducking(group.fader() > 0.0 and _group_runs_until(index) > -INF, clock.at(real))
	_wakes_at = -INF


## Moves time on, and gives the frame its events and its time scale.
func advance(delta: float, frame: Frame) -> void:
	var start := real
	var until := real + delta if delta > 0.0 and delta < INF else real
	if until + Clock.EPSILON >= _wakes_at or _may_flash:
		var slowed_start := _slowed.at(start)
		_step_limiter(until, frame)
		_catch_up(until)
		var mean := (_slowed.at(real) - slowed_start) / (real - start)
		frame.mean_time_scale = clampf(mean, 0.0, 1.0) if real > start else _slowed.dilation
		frame.time_scale = _slowed.dilation
	else:
		real = until
		frame.time_scale = _slowed.dilation
		frame.mean_time_scale = _slowed.dilation
	if _events or frame.events:
		frame.events = _events
		_events = PackedStringArray()
	advance_paces(false)


func limit_flashes(frame: Frame) -> void:
	if dilation == 0.0:
		frame.flash = 0.0
	if _limits_flashes:
		_limiter.dim(frame, real)
		frame_limiter.commit(frame, real)


## Sums the aim, which no modifier changes. Call it before the stack.
func run_gameplay(frame: Frame) -> void:
	for instance in _active:
		if instance.shake.has_gameplay:
			instance.apply(real, clock.at(real), 1.0, frame, true)
	if trauma.shake and trauma.shake.has_gameplay:
		trauma.apply(real, clock.at(real), 1.0, firsts[Stage.TRAUMA].values[Modifier.POWER], frame, true)


func run_stack(frame: Frame, only_flashes := false) -> void:
	var game := clock.at(real)
	var is_kicking := game + Clock.EPSILON < kicks.rests_at
	var has_trauma := game + Clock.EPSILON < trauma.drained_at
	if not (_active or is_kicking or has_trauma or _has_offset):
		return
	for modifier in _stack:
		var alpha := modifier.alpha(game)
		var stage := modifier.stage
		if not alpha > 0.0:
			continue
		if stage == Stage.OFFSET:
			modifier.apply_offset(alpha, frame.shaken)
			frame.moves_camera = true
		elif stage == Stage.LIMIT:
			if frame.moves_camera:
				frame.take_offset()
				modifier.apply_limit(alpha, frame.sample)
				frame.shaken.copy(frame.unshaken)
				frame.shaken.add(frame.sample, 1.0)
		elif modifier == firsts[Stage.SHAKES]:
			for instance in _active:
				if not only_flashes or instance.shake.flashes:
					instance.apply(real, game, alpha, frame)
		elif is_kicking and modifier == firsts[Stage.KICK]:
			kicks.apply(game, alpha, frame.shaken)
			frame.moves_camera = true
		elif has_trauma and modifier == firsts[Stage.TRAUMA]:
			trauma.apply(real, game, alpha, modifier.values[Modifier.POWER], frame)
		if modifier.stops_chain:
			break


func _define_stack(bank: Bank) -> void:
	firsts.fill(null)
	_has_offset = false
	for modifier in bank.stack:
		var old := modifier_named(modifier.name)
		if old:
			modifier.take_over(old)
		if modifier.stage < Stage.OFFSET and firsts[modifier.stage] == null:
			firsts[modifier.stage] = modifier
		_has_offset = _has_offset or modifier.stage == Stage.OFFSET
	_stack = bank.stack
	var first := firsts[Stage.TRAUMA]
	trauma.decay = first.decay if first else 1.0
	trauma.define(bank.shakes[first.shake] if first and first.shake >= 0 else null, key, real)


static func _first_of(list: Array[Instance], shake: Bank.Shake) -> Instance:
	for instance in list:
		if instance.shake == shake:
			return instance
	return null


static func _enlist(list: Array[Instance], instance: Instance) -> void:
	list.append(instance)
	if list.size() > MAX_INSTANCES:
		var ranks := list.map(func(other: Instance) -> int: return other.rank())
		list.remove_at(ranks.find(ranks.min()))


# While something flashes, the limiter sees each step, in `frame`.
func _step_limiter(until: float, frame: Frame) -> void:
	for _step in Limiter.MAX_STEPS + 1:
		var is_placed := false
		_may_flash = (
			_limiter.is_lit or (trauma.shake != null and trauma.shake.flashes and trauma.at(clock.at(real)) > 0.0)
		)
		for instance: Instance in _active + _travelling:
			if instance.shake.flashes:
				_may_flash = true
				is_placed = is_placed or instance.source != null
		if not (_may_flash and _limits_flashes):
			return
		var next := _limiter.next_step(maxf(real, until - Limiter.MAX_STEPS / Limiter.STEPS_PER_SECOND))
		if next + Clock.EPSILON >= until:
			return
		if next + Clock.EPSILON >= _wakes_at:
			_catch_up(next)
		real = maxf(real, next)
		advance_paces(false)
		frame.clear()
		# Only through its distance does a flash depend on the other shakes.
		run_stack(frame, not is_placed)
		if dilation == 0.0:
			frame.flash = 0.0
		_limiter.commit(frame, real)


func _sweep() -> void:
	for index in range(_active.size() - 1, -1, -1):
		if _active[index].has_ended(real):
			_active.remove_at(index)


func _start(instance: Instance) -> void:
	var shake := instance.shake
	_travelling.erase(instance)
	advance_paces(true)
	_sweep()
	var running := _first_of(_active, shake) if shake.is_single else null
	if running and instance.attenuation == 0.0:
		return
	if running:
		running.restart(instance, real)
		history_of(shake).hit_stop_by = 0
	else:
		if shake.group >= 0 and instance.counts_in(shake.group):
			_make_room(shake.group)
		_enlist(_active, instance)
	(running if running else instance).steady(real)
	refresh_ducks()


func _make_room(group: int) -> void:
	var room := mixer.groups[group].max_playing - 1.0
	for index in range(_active.size() - 1, -1, -1):
		if _active[index].counts_in(group) and not _active[index].is_stopped:
			if room <= 0.0:
				_active[index].stop(real, false)
			room -= 1.0


# The real time until which a shake of the group runs.
func _group_runs_until(group: int) -> float:
	var until := -INF
	for instance in _active:
		if instance.counts_in(group) and instance.shake.level > 0.0:
			if instance.clock.at(real) + Clock.EPSILON < instance.end:
				until = maxf(until, instance.clock.real_time_of(instance.end))
	return until


# Of things that only rounding sets apart, the first offered goes first.
func _offer(time: float, task: Callable) -> void:
	if time > -INF and time + Clock.EPSILON < _due_time:
		_due_time = time
		_due = task


func _next_due() -> void:
	_due_time = INF
	_offer(_hit_stops.next_end(), _end_hit_stops)
	for index in mixer.groups.size():
		if mixer.groups[index].is_ducking:
			_offer(maxf(_group_runs_until(index), real), _end_ducks.bind(index))
	_offer(clock.real_time_of(kicks.next_kick()), kicks.kick_from_vibration)
	for instance in _active:
		var time := instance.next_cue_time()
		if time < INF:
			_offer(instance.clock.real_time_of(time), _fire.bind(instance))
	for instance in _travelling:
		_offer(instance.clock.real_time_of(instance.start), _start.bind(instance))


# Does all that falls due by a real time.
func _catch_up(until: float) -> void:
	_next_due()
	while _due_time < INF and until + Clock.EPSILON >= _due_time:
		real = maxf(real, _due_time)
		_due.call()
		_next_due()
	real = maxf(real, until)
	_sweep()
	_wakes_at = _due_time
	for instance in _active:
		if instance.next_cue_time() == INF:
			_wakes_at = minf(_wakes_at, instance.clock.real_time_of(instance.end))


func _end_hit_stops() -> void:
	_hit_stops.end(real)
	change_dilation()


func _end_ducks(group: int) -> void:
	mixer.groups[group].set_ducking(false, clock.at(real))


func _fire(instance: Instance) -> void:
	var shake := instance.shake
	var firing := shake.firings[instance.next_firing]
	var cue := shake.cues[firing.cue]
	var values := cue.values
	var game := clock.at(real)
	var size := absf(instance.scale) * instance.attenuation * shake.level * mixer.level(shake.group, game)
	instance.next_firing += 1
	if cue.action == Bank.Action.EVENT:
		_events.append(cue.name)
	elif cue.action == Bank.Action.HIT_STOP:
		var is_heard := shake.level > 0.0 and (shake.group < 0 or mixer.groups[shake.group].fader() > 0.0)
		# So that a hit in each frame cannot freeze the game for good.
		var past := history_of(shake)
		var rests := past.hit_stop_by != instance.handle and real + Clock.EPSILON < past.rests_until
		if is_heard and not rests and instance.scale > 0.0 and instance.attenuation >= LEAST_HIT_STOP_ATTENUATION:
			past.rests_until = maxf(past.rests_until, real + 2.0 * values[0])
			past.hit_stop_by = instance.handle
			instance.leave_game_clock()
			hit_stop(values[0], values[1], instance.handle)
	elif size > 0.0 and firsts[Stage.TRAUMA if cue.action == Bank.Action.TRAUMA else Stage.KICK]:
		if cue.action == Bank.Action.KICK:
			kicks.kick(values[0], values[1], values[2] * size, values[3], game)
		elif cue.action == Bank.Action.VIBRATE:
			vibrate([values[0], values[1] * size, values[2], values[3]], Random.mix(instance.key, firing.key))
		else:
			add_trauma(values[0] * size)


## What is remembered of a shake's plays.
class History:
	var plays := 0
	## Of its last play.
	var streak := 0
	var last_game := -INF
	var last_real := -INF
	## Until this real time, only the play [member hit_stop_by] may fire a hit-stop.
	var rests_until := -INF
	var hit_stop_by := 0
