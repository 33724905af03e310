//! Binds the built-ins that a game declares as `#0` by their names.

use temblor_formats::progs::Layout;

/// Each number, and then the names that stand for it. Those from 900 on have no number elsewhere.
const NAMES: &str = "\
1 makevectors 2 setorigin 3 setmodel 4 setsize 6 break 7 random 8 sound 9 normalize 10 error 11 objerror \
12 vlen 13 vectoyaw 14 spawn 15 remove 16 traceline 17 checkclient 18 find 19 precache_sound \
20 precache_model 21 stuffcmd 22 findradius 23 bprint ex_bprint 24 sprint ex_sprint 25 dprint 26 ftos \
27 vtos 28 coredump 29 traceon 30 traceoff 31 eprint 32 walkmove 34 droptofloor 35 lightstyle 36 rint \
37 floor 38 ceil 40 checkbottom 41 pointcontents 43 fabs 44 aim 45 cvar 46 localcmd 47 nextent 48 particle \
49 changeyaw 51 vectoangles 52 writebyte 53 writechar 54 writeshort 55 writelong 56 writecoord \
57 writeangle 58 writestring 59 writeentity 60 sin 61 cos 62 sqrt 65 etos 67 movetogoal 68 precache_file \
69 makestatic 70 changelevel 72 cvar_set 73 centerprint ex_centerprint 74 ambientsound 75 precache_model2 \
76 precache_sound2 77 precache_file2 78 setspawnparms 79 finalefinished ex_finalefinished \
80 localsound ex_localsound 81 stof 90 tracebox 91 randomvec 93 registercvar 94 min 95 max 96 bound 97 pow \
98 findfloat 99 checkextension 114 strlen 115 strcat 116 substring 117 stov 118 strzone 119 strunzone \
218 bitshift 221 strstrofs 222 str2chr 223 chr2str 224 strconv 228 strncmp 229 strcasecmp 230 strncasecmp \
232 clientstat 233 globalstat 245 mod 294 checkcommand 316 iscachedpic 317 precache_pic \
318 drawgetimagesize 319 freepic 320 drawcharacter 321 drawrawstring 322 drawpic 323 drawfill \
324 drawsetcliparea 325 drawresetcliparea 326 drawstring 327 stringwidth 328 drawsubpic 330 getstati \
331 getstatf 332 getstats 339 print 348 getplayerkeyvalue 352 registercommand 354 serverkey 400 copyentity \
401 setcolor 402 findchain 403 findchainfloat 432 vectorvectors 440 clientcommand 441 tokenize 442 argv \
448 cvar_string 449 findflags 450 findchainflags 471 asin 472 acos 473 atan 474 atan2 475 tan \
480 strtolower 481 strtoupper 514 tokenize_console 532 log 627 sprintf \
900 ftoi 901 itof 902 argc 903 getplayerkeyfloat 904 ex_prompt 905 ex_promptchoice 906 ex_clearprompt \
907 ex_checkplayerexflags ex_walkpathtogoal ex_bot_movetopoint ex_bot_followentity ex_draw_point \
ex_draw_line ex_draw_arrow ex_draw_ray ex_draw_circle ex_draw_bounds ex_draw_worldtext ex_draw_sphere \
ex_draw_cylinder";

/// The 2021 release first gave these the numbers of other engines' built-ins.
const RENUMBERED: [(&[u8], i32); 3] = [(b"centerprint", 90), (b"bprint", 91), (b"sprint", 92)];

fn number_of(name: &[u8]) -> Option<i32> {
    let mut number = 0;
    NAMES.split(' ').find_map(|word| {
        number = word.parse().unwrap_or(number);
        word.as_bytes().eq_ignore_ascii_case(name).then_some(number)
    })
}

/// Gives a number to each such function of a checked file. One that is unknown keeps its 0, and is an
/// error only if it is called.
pub fn bind_builtins(file: &mut [u8], layout: Layout) {
    for index in 1..layout.view(file).functions.len() {
        let progs = layout.view(file);
        let function = &progs.functions[index];
        if function.first_statement <= 0 {
            let declared = (progs.name(function.name), function.first_statement.saturating_neg());
            if let Some(number) = (declared.1 == 0 || RENUMBERED.contains(&declared))
                .then(|| number_of(declared.0))
                .flatten()
            {
                layout.functions_mut(file)[index].first_statement = -number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_the_number_before_it_in_any_case() {
        let names: [&[u8]; 5] =
            [b"makevectors", b"ex_bprint", b"ex_finaleFinished", b"WriteByte", b"fopen"];
        assert_eq!(names.map(number_of), [Some(1), Some(23), Some(79), Some(52), None]);
    }
}
