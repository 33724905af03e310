//! Makes any bytes into a game and a HUD that pass their checks, and then call built-ins and set
//! fields with the worst of values.

use std::mem::offset_of;

use temblor_formats::progs::{SYSTEM_FIELDS, Type, op};
use temblor_quakec::{Fields, Globals};
use temblor_testkit::{Assembler, WILD_NUMBERS};

/// The bytes of one order: its function, what it does, and then its operands.
pub const ORDER_LEN: usize = 12;
/// More would need more globals than a program can have.
const MAX_ORDERS: usize = 400;

/// Each built-in's number, a letter for the type of each argument, and one for its result's: `f`loat,
/// `v`ector, `s`tring, `e`ntity, field `o`ffset, `c`ode or `_` for none.
const SHARED: &str = "9:vv 12:vf 13:vf 26:fs 27:vs 36:ff 37:ff 51:vv 62:ff 65:es 81:sf 94:fff 97:fff \
    114:sf 115:sss 116:sffs 117:sv 118:ss 119:s_ 218:fff 221:ssff 222:sff 223:ffs 228:ssff 245:fff \
    480:ss 627:sfsvs 7:f 45:sf 46:s_ 72:ss_ 93:ssf 99:sf 448:ss";
const GAME: &str = "1:v_ 2:ev_ 2:ev_ 3:es_ 4:evv_ 6:_ 8:efsff_ 11:s_ 14:e 15:e_ 16:vvfe_ 17:e 18:eose \
    21:es_ 22:vfe 23:s_ 24:es_ 31:e_ 32:fff 34:f 35:fs_ 40:ef 41:vf 44:efv 47:ee 48:vvff_ 49:_ 52:ff_ \
    54:ff_ 55:ff_ 56:ff_ 57:ff_ 58:fs_ 59:fe_ 67:f_ 69:e_ 70:s_ 73:es_ 74:vsff_ 78:e_ 19:ss 20:ss \
    90:vvvvfe_ 91:v 98:eofe 400:ee_ 402:ose 432:v_ 450:ofe 232:ffo_ 233:ffs_ 800:ff_ 801:sf_ 802:fs_ \
    810:f 811:fv 812:v_ 813:ff 814:fvff 815:f_";
const HUD: &str = "330:ff 331:ff 331:ffff 332:fs 316:sf 317:ss 318:sv 320:vfvvf_ 321:vsvvf_ 322:vsvvf_ \
    323:vvvf_ 324:ffff_ 325:_ 326:vsvvf_ 327:sfvf 328:vvsvvvf_ 348:fss 339:s_ 177:s_ 352:s_ 441:sf \
    442:fs 820:ss";
const FUNCTIONS: [&str; 11] = [
    "worldspawn",
    "StartFrame",
    "PlayerPreThink",
    "PlayerPostThink",
    "PutClientInServer",
    "think",
    "touch",
    "nothing",
    "CSQC_Init",
    "CSQC_DrawHud",
    "CSQC_DrawScores",
];
const FIRST_OF_HUD: usize = 8;
const NOTHING: usize = 7;
/// The first four are precached as models, and the fifth as a sound.
const TEXTS: [&str; 20] = [
    "progs/player.mdl",
    "progs/blast.spr",
    "*1",
    "maps/start.bsp",
    "misc/tick.wav",
    "",
    "gfx/pause.lmp",
    "room",
    "../a",
    "ms0:/a",
    "\x1b[2J\"\\\n",
    "%9.99f %-99s%v%",
    "1e99",
    "-3",
    "sv_gravity",
    "host_framerate",
    "fov",
    "save a\nload a\n",
    "record a\n",
    "r_span 0\n",
];
const TAME: [f32; 16] =
    [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 16.0, -16.0, 33.0, 0.5, 100.0, 512.0];
const OWN_FIELDS: &str = "top_speed:f wish_move:v crouched:f ladder:v viewzoom:f aim_drag:f \
    nav_role:f nav_target:v gravity:f items2:f alpha:f rendermode:f renderamt:f rendercolor:v";
/// The type of each of the words of [`Fields`], where a vector starts with `v`.
const FIELD_TYPES: &[u8; SYSTEM_FIELDS] =
    b"fvffvfffffvffvffvffvffvffvffssfffvffvffvffccccfefffsffffffff\
    efvfffffffvfffsefffffffffffeefssffeevffsfssss";

const RESULT: u16 = 1;
const SELF: u16 = (offset_of!(Globals, this) / 4) as u16;
/// How many entities the game keeps in globals.
const KEPT: u16 = 4;

struct Writer {
    file: Assembler,
    code: Vec<[u16; 4]>,
    field_types: Vec<u8>,
    first_function: u32,
    /// Globals: three words for each type's last result, then the kept entities.
    variables: u16,
}

/// A `progs.dat` and a `csprogs.dat`.
pub fn programs(orders: &[u8]) -> [Vec<u8>; 2] {
    let (&flavour, orders) = orders.split_first().unwrap_or((&0, &[]));
    [(0..FIRST_OF_HUD, GAME), (FIRST_OF_HUD..FUNCTIONS.len(), HUD)].map(|(functions, own)| {
        let builtins: Vec<_> =
            [own, own, SHARED].into_iter().flat_map(str::split_whitespace).collect();
        let mut writer = Writer::new(flavour % 2 == 1, functions.start == 0);
        let bodies = functions.map(|function| {
            writer.begin(function);
            let orders = orders.as_chunks::<ORDER_LEN>().0.iter().take(MAX_ORDERS);
            for order in orders.filter(|order| usize::from(order[0]) % FUNCTIONS.len() == function)
            {
                writer.obey(order, &builtins, function >= FIRST_OF_HUD);
            }
            writer.code.push([op::DONE, 0, 0, 0]);
            (FUNCTIONS[function], std::mem::take(&mut writer.code))
        });
        let bodies: Vec<_> = bodies.collect();
        writer.finish(&bodies)
    })
}

impl Writer {
    fn new(has_extras: bool, is_game: bool) -> Self {
        let (mut file, mut field_types) = (Assembler::new(), FIELD_TYPES.to_vec());
        file.field("classname", Type::String, Some(offset_of!(Fields, classname) / 4));
        file.field("origin", Type::Vector, Some(offset_of!(Fields, origin) / 4));
        for field in OWN_FIELDS.split_whitespace().filter(|_| has_extras) {
            let (name, letter) = field.split_once(':').expect("it has a type");
            file.field(name, if letter == "v" { Type::Vector } else { Type::Float }, None);
            field_types.extend(if letter == "v" { &b"vff"[..] } else { b"f" });
        }
        let (variables, first_function) =
            (file.words(&[0; 9 + KEPT as usize]), file.function_count());
        // These only pass on to the functions proper, whose numbers are not known yet.
        for index in 0..FUNCTIONS.len() as u16 {
            let function = file.words(&[0]);
            assert_eq!(function, variables + 9 + KEPT + index);
            file.function("", 0..0, 0, &[[op::CALL0, function, 0, 0], [op::DONE, 0, 0, 0]]);
        }
        let entries = [NOTHING, 1, 2, 3, NOTHING, NOTHING, 4, NOTHING, NOTHING, NOTHING];
        for (global, entry) in ((offset_of!(Globals, main) / 4) as u16..).zip(entries) {
            file.set(global, u32::from(is_game) * (first_function + entry as u32));
        }
        Self { file, code: Vec::new(), field_types, first_function, variables }
    }

    fn finish(mut self, bodies: &[(&str, Vec<[u16; 4]>)]) -> Vec<u8> {
        for (name, code) in bodies {
            let index = FUNCTIONS.iter().position(|known| known == name).expect("it is one");
            self.file.set(self.variables + 9 + KEPT + index as u16, self.file.function_count());
            self.file.function(name, 0..0, 0, code);
        }
        self.file.file()
    }

    /// Gives the level some bodies that move, think and touch.
    fn begin(&mut self, function: usize) {
        let field = |byte: usize| byte / 4;
        let mut bodies = Vec::new();
        if function == 0 {
            for (text, builtin) in [(0, "20:ss"), (1, "20:ss"), (3, "20:ss"), (4, "19:ss")] {
                self.call(builtin, &[text]);
            }
            // Each one's `movetype`, `solid` and model.
            for (kept, body) in
                (0..KEPT).zip([(4.0, 3.0, 0), (10.0, 2.0, 1), (7.0, 4.0, 2), (0.0, 1.0, 0)])
            {
                self.call("14:e", &[]);
                self.code.push([op::STORE_ENT, RESULT, self.variables + 9 + kept, 0]);
                bodies.push((kept as u8, body));
            }
        } else if function == 4 {
            bodies.push((KEPT as u8, (3.0, 3.0, 0)));
        }
        for (entity, (movetype, solid, model)) in bodies {
            let this = self.value(b'e', entity);
            for (place, number) in [
                (offset_of!(Fields, movetype), movetype),
                (offset_of!(Fields, solid), solid),
                (offset_of!(Fields, health), 9.0),
                (offset_of!(Fields, flags), 512.0),
                (offset_of!(Fields, nextthink), 1.35),
                (offset_of!(Fields, origin), -30.0 * f32::from(entity) * f32::from(model != 2)),
                (offset_of!(Fields, origin) + 8, 26.0),
                (offset_of!(Fields, velocity), 40.0),
            ] {
                let value = self.file.numbers(&[number]);
                self.store(this, field(place), op::STOREP_F, value);
            }
            for (place, code) in [
                (offset_of!(Fields, think), 5),
                (offset_of!(Fields, touch), 6),
                (offset_of!(Fields, blocked), 6),
            ] {
                let value = self.value(b'c', code);
                self.store(this, field(place), op::STOREP_FNC, value);
            }
            self.call("3:es_", &[entity, model]);
        }
    }

    fn obey(
        &mut self,
        &[_, kind, which, ref operands @ ..]: &[u8; ORDER_LEN],
        builtins: &[&str],
        is_hud: bool,
    ) {
        let start = self.code.len();
        match kind % 16 {
            0..7 if !is_hud => {
                let field = usize::from(which) % self.field_types.len();
                let letter = self.field_types[field];
                let (entity, value) =
                    (self.value(b'e', operands[0] % 7), self.value(letter, operands[1]));
                self.store(
                    entity,
                    field,
                    if letter == b'v' { op::STOREP_V } else { op::STOREP_F },
                    value,
                );
            }
            7 => {
                let value = self.value(b"fve"[usize::from(operands[0]) % 3], operands[1]);
                let globals = offset_of!(Globals, main) / 4 - usize::from(SELF);
                let global = SELF + (usize::from(which) % globals) as u16;
                self.code.push([op::STORE_F, value, if which > 127 { SELF } else { global }, 0]);
            }
            _ => self.call(builtins[usize::from(which) % builtins.len()], operands),
        }
        // Some are done often enough to fill a table.
        if kind >= 248 {
            let (count, one, times) =
                (self.file.numbers(&[0.0]), self.file.numbers(&[1.0]), self.file.numbers(&[700.0]));
            self.code.insert(start, [op::STORE_F, times, count, 0]);
            self.code.push([op::SUB_F, count, one, count]);
            self.code.push([op::IF, count, (start as i16 + 1 - self.code.len() as i16) as u16, 0]);
        }
    }

    fn store(&mut self, entity: u16, field: usize, op: u16, value: u16) {
        let (field, address) = (self.file.words(&[field as u32]), self.file.words(&[0]));
        self.code.extend([[op::ADDRESS, entity, field, address], [op, value, address, 0]]);
    }

    fn call(&mut self, builtin: &str, operands: &[u8]) {
        let (number, letters) = builtin.split_once(':').expect("it has types");
        let (result, arguments) = letters.as_bytes().split_last().expect("it has a result");
        for ((place, &letter), &operand) in (4..).step_by(3).zip(arguments).zip(operands) {
            let value = self.value(letter, operand);
            self.code.push([
                if letter == b'v' { op::STORE_V } else { op::STORE_F },
                value,
                place,
                0,
            ]);
        }
        let function = self.file.builtin(number.parse().expect("it has a number"));
        self.code.push([op::CALL0 + arguments.len() as u16, function, 0, 0]);
        if let Some(slot) = b"fvs".iter().position(|letter| letter == result) {
            self.code.push([op::STORE_V, RESULT, self.variables + 3 * slot as u16, 0]);
        }
    }

    /// A global that holds a value of some type.
    fn value(&mut self, letter: u8, choice: u8) -> u16 {
        let number = |choice: u8| {
            [TAME, WILD_NUMBERS][usize::from(choice / 16 % 2)][usize::from(choice % 16)]
        };
        let word = match (letter, choice) {
            (b'f', 240..) => return self.variables,
            (b'v', 240..) => return self.variables + 3,
            (b's', 240..) => return self.variables + 6,
            (b'f', _) | (_, 236..240) => number(choice).to_bits(),
            (b'v', _) => {
                let axes = [1, 2, 4]
                    .map(|bit| if (choice / 32) & bit == 0 { number(choice) } else { 30.0 });
                return self.file.numbers(&axes);
            }
            (b's', _) => self.file.text(TEXTS[usize::from(choice) % TEXTS.len()]),
            (b'e', _) => match u16::from(choice % 8) {
                kept @ ..KEPT => return self.variables + 9 + kept,
                KEPT => return SELF,
                5 | 6 => 1,
                _ => 0,
            },
            (b'c', _) => self.first_function + 5 + (u32::from(choice) + 1) % 3,
            _ => choice.into(),
        };
        self.file.words(&[word])
    }
}
