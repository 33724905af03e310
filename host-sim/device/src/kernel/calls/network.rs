//! The network's modules, ad hoc, and Wi-Fi with its dialog. A program has one socket.

use super::{Call, Caller, Outcome, Reply, give};
use crate::Problem;
use crate::costs::{DATAGRAM_CYCLES, MODULE_LOAD};
use crate::kernel::{End, Wait, error};
use crate::machine::Hardware;
use crate::radio::{Datagram, Layer, Radio};
use crate::timeline::Event;

/// The one socket's number, and its port if any would do.
const SOCKET: u32 = 1;
const ANY_PORT: u16 = 49_152;
const WOULD_BLOCK: u32 = 0x8041_0709;
const NO_SUCH_NAME: u32 = 0x8041_0414;
/// The dialog's states, and the updates after which its player has chosen a connection.
const DIALOG_VISIBLE: u32 = 2;
const DIALOG_ENDING: u32 = 3;
const DIALOG_UPDATES: u32 = 30;

pub(super) const NET: &[Call] = &[
    Call::new(0x39af_39a6, "sceNetInit", |psp, caller| match caller.arguments {
        [_, 8..120, 512..=0x1_0000, 8..120, 512..=0x1_0000, ..] => start(psp, Layer::Net),
        _ => give(error::INVALID_VALUE),
    }),
    Call::new(0x2819_28a9, "sceNetTerm", |psp, _| end(psp, Layer::Net)),
];

pub(super) const WLAN: &[Call] = &[
    Call::new(0xd776_3699, "sceWlanGetSwitchState", |psp, _| {
        give((!psp.radio.is_switched_off).into())
    }),
    Call::new(0x0c62_2081, "sceWlanGetEtherAddr", |psp, caller| {
        psp.memory.write(caller.arguments[0], &mac_of(Radio::HOST)).and(give(0))
    }),
];

pub(super) const AD_HOC: &[Call] = &[
    Call::new(0xe1d6_21d7, "sceNetAdhocInit", |psp, _| {
        require(psp, Layer::AdHocModule).and_then(|()| start(psp, Layer::AdHoc))
    }),
    Call::new(0xa62c_6f57, "sceNetAdhocTerm", |psp, _| end(psp, Layer::AdHoc)),
    Call::new(0x6f92_741b, "sceNetAdhocPdpCreate", |psp, caller| {
        bind(psp, Layer::AdHoc, caller.arguments[1] as u16).and(give(SOCKET))
    }),
    Call::new(0x7f27_bb5e, "sceNetAdhocPdpDelete", unbind),
    Call::new(0xabed_3790, "sceNetAdhocPdpSend", send_ad_hoc),
    Call::new(0xdfe5_3e03, "sceNetAdhocPdpRecv", receive_ad_hoc),
];

pub(super) const AD_HOC_CONTROL: &[Call] = &[
    Call::new(0xe26f_226e, "sceNetAdhocctlInit", |psp, _| start(psp, Layer::AdHocControl)),
    Call::new(0x9d68_9e13, "sceNetAdhocctlTerm", |psp, _| end(psp, Layer::AdHocControl)),
    Call::new(0x0ad0_43ed, "sceNetAdhocctlConnect", |psp, _| start(psp, Layer::Group)),
    Call::new(0x3440_1d65, "sceNetAdhocctlDisconnect", |psp, _| end(psp, Layer::Group)),
    Call::new(0x75ec_d386, "sceNetAdhocctlGetState", |psp, caller| {
        tell_state(psp, caller, Layer::Group, 1)
    }),
];

pub(super) const INET: &[Call] = &[
    Call::new(0x1794_3399, "sceNetInetInit", |psp, _| {
        require(psp, Layer::InetModule).and_then(|()| start(psp, Layer::Inet))
    }),
    Call::new(0xa9ed_66b9, "sceNetInetTerm", |psp, _| end(psp, Layer::Inet)),
    Call::new(0x8b7b_220f, "sceNetInetSocket", |psp, _| {
        require(psp, Layer::Inet).and(give(SOCKET))
    }),
    Call::new(0x2fe7_1fe7, "sceNetInetSetsockopt", |_, _| give(0)),
    Call::new(0x1a33_f9ae, "sceNetInetBind", |psp, caller| {
        let (_, port) = read_address(psp, caller.arguments[1])?;
        bind(psp, Layer::Inet, port).and(give(0))
    }),
    Call::new(0x8d72_84ea, "sceNetInetClose", unbind),
    Call::new(0x0503_8fc7, "sceNetInetSendto", |psp, caller| {
        let [_, bytes, len, _, address, ..] = caller.arguments;
        let to = read_address(psp, address)?;
        send(psp, to, [bytes, len]).and(give(len))
    }),
    Call::new(0xc911_42e4, "sceNetInetRecvfrom", receive_inet),
];

pub(super) const RESOLVER: &[Call] = &[
    Call::new(0xf337_0e61, "sceNetResolverInit", |psp, _| start(psp, Layer::Resolver)),
    Call::new(0x6138_194a, "sceNetResolverTerm", |psp, _| end(psp, Layer::Resolver)),
    Call::new(0x2441_72af, "sceNetResolverCreate", |psp, _| {
        require(psp, Layer::Resolver).and(give(0))
    }),
    Call::new(0x9452_3e09, "sceNetResolverDelete", |_, _| give(0)),
    Call::new(0x224c_5f44, "sceNetResolverStartNtoA", |psp, caller| {
        // The machine at 10.0.0.N is called hostN.
        let [_, name, into, ..] = caller.arguments;
        match psp.memory.read_text(name)?.strip_prefix("host").and_then(|it| it.parse().ok()) {
            Some(number) => psp.memory.write(into, &[10, 0, 0, number]).and(give(0)),
            None => give(NO_SUCH_NAME),
        }
    }),
];

pub(super) const ACCESS_POINT: &[Call] = &[
    Call::new(0xe2f9_1f9b, "sceNetApctlInit", |psp, _| start(psp, Layer::AccessPointControl)),
    Call::new(0xb3ed_d0ec, "sceNetApctlTerm", |psp, _| end(psp, Layer::AccessPointControl)),
    Call::new(0x24fe_91a1, "sceNetApctlDisconnect", |psp, _| end(psp, Layer::AccessPoint)),
    Call::new(0x5dea_c81b, "sceNetApctlGetState", |psp, caller| {
        tell_state(psp, caller, Layer::AccessPoint, 4)
    }),
    Call::new(0x2bef_df23, "sceNetApctlGetInfo", |psp, caller| {
        let text = format!("{}\0", std::net::Ipv4Addr::from(Radio::HOST));
        psp.memory.write(caller.arguments[1], text.as_bytes()).and(give(0))
    }),
];

pub(super) const UTILITY: &[Call] = &[
    Call::new(0x2a2b_3de0, "sceUtilityLoadModule", |psp, caller| {
        match start(psp, module(caller)?)? {
            Reply::Return(0) => {
                psp.timeline.after(MODULE_LOAD, Event::Alarm(caller.thread));
                Ok(Reply::ReturnAfter(Wait::Alarm, 0))
            }
            refusal => Ok(refusal),
        }
    }),
    Call::new(0xe49b_fe92, "sceUtilityUnloadModule", |psp, caller| end(psp, module(caller)?)),
    Call::new(0x4db1_e739, "sceUtilityNetconfInitStart", |psp, _| {
        if psp.power.has_lent_memory {
            return Err(Problem::VolatileMemoryHeld("A dialog"));
        }
        psp.radio.dialog = (DIALOG_VISIBLE, 0);
        require(psp, Layer::AccessPointControl).and(give(0))
    }),
    Call::new(0x6332_aa39, "sceUtilityNetconfGetStatus", |psp, _| give(psp.radio.dialog.0)),
    Call::new(0x91e7_0e35, "sceUtilityNetconfUpdate", |psp, _| {
        let updates = psp.radio.dialog.1 + 1;
        psp.radio.dialog =
            (if updates < DIALOG_UPDATES { DIALOG_VISIBLE } else { DIALOG_ENDING }, updates);
        give(0)
    }),
    Call::new(0xf881_55f6, "sceUtilityNetconfShutdownStart", |psp, _| {
        psp.radio.dialog = (0, 0);
        start(psp, Layer::AccessPoint)
    }),
];

fn module(caller: Caller) -> Result<Layer, Problem> {
    match caller.arguments[0] {
        0x100 => Ok(Layer::CommonModule),
        0x101 => Ok(Layer::AdHocModule),
        0x102 => Ok(Layer::InetModule),
        _ => Err(Problem::Unmodelled("that module")),
    }
}

fn require(psp: &Hardware, layer: Layer) -> Result<(), Problem> {
    if psp.radio.layers.contains_key(&layer) {
        Ok(())
    } else {
        Err(Problem::Radio("uses a part of it that has not been started"))
    }
}

fn start(psp: &mut Hardware, layer: Layer) -> Outcome {
    layer.parent().map_or(Ok(()), |parent| require(psp, parent))?;
    if psp.radio.layers.contains_key(&layer) {
        return give(error::ALREADY);
    }
    let ram = psp.partition.take(layer.ram_len(), End::Low, &mut psp.memory.physical);
    if ram.is_none() && layer.ram_len() > 0 {
        return give(error::NO_MEMORY);
    }
    // It is the system's, so the program may not touch it.
    ram.iter().for_each(|ram| psp.memory.physical.allow(ram.clone(), crate::memory::Access::None));
    psp.radio.layers.insert(layer, ram.map(|ram| ram.start));
    psp.check_radios_clock().and(give(0))
}

fn end(psp: &mut Hardware, layer: Layer) -> Outcome {
    require(psp, layer)?;
    if psp.radio.layers.keys().any(|other| other.parent() == Some(layer))
        || psp.radio.port.is_some()
    {
        return Err(Problem::Radio("stops a part of it that is still in use"));
    }
    if let Some(Some(start)) = psp.radio.layers.remove(&layer) {
        psp.partition.free(start, &mut psp.memory.physical);
    }
    psp.radio.has_lost_signal = false;
    give(0)
}

fn tell_state(psp: &mut Hardware, caller: Caller, link: Layer, linked: u32) -> Outcome {
    let state = if psp.radio.is_linked(link) { linked } else { 0 };
    psp.memory.write_words(caller.arguments[0], &[state]).and(give(0))
}

fn bind(psp: &mut Hardware, layer: Layer, port: u16) -> Result<(), Problem> {
    require(psp, layer)?;
    let earlier = psp.radio.port.replace(if port == 0 { ANY_PORT } else { port });
    earlier.map_or(Ok(()), |_| Err(Problem::Unmodelled("a second socket")))
}

fn unbind(psp: &mut Hardware, _: Caller) -> Outcome {
    psp.radio.port = None;
    give(0)
}

fn mac_of([a, b, c, d]: [u8; 4]) -> [u8; 6] {
    [2, 0, a, b, c, d]
}

fn read_address(psp: &mut Hardware, at: u32) -> Result<([u8; 4], u16), Problem> {
    let bytes = psp.memory.read(at, 8)?;
    Ok(([4, 5, 6, 7].map(|at| bytes[at]), u16::from_be_bytes([bytes[2], bytes[3]])))
}

fn send(
    psp: &mut Hardware,
    (host, port): ([u8; 4], u16),
    [bytes, len]: [u32; 2],
) -> Result<(), Problem> {
    let own_port = psp.radio.port.ok_or(Problem::Radio("sends with no socket"))?;
    let bytes = psp.memory.read(bytes, len as usize)?;
    psp.stall += DATAGRAM_CYCLES;
    if [Layer::Group, Layer::AccessPoint].into_iter().any(|link| psp.radio.is_linked(link)) {
        psp.radio.sent.push(Datagram { host, port, own_port, bytes });
    }
    Ok(())
}

/// The next datagram that has come over a link, whose bytes are written to `into`.
fn receive(psp: &mut Hardware, link: Layer, into: u32) -> Result<Option<Datagram>, Problem> {
    let Some(datagram) = psp.radio.receive().filter(|_| psp.radio.is_linked(link)) else {
        return Ok(None);
    };
    psp.stall += DATAGRAM_CYCLES;
    psp.memory.write(into, &datagram.bytes).map(|()| Some(datagram))
}

fn send_ad_hoc(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [SOCKET, mac, port, bytes, len, 0, 1, _] = caller.arguments else {
        return Err(Problem::Radio("waits for a datagram to go"));
    };
    let mac = psp.memory.read(mac, 6)?;
    send(psp, ([2, 3, 4, 5].map(|at| mac[at]), port as u16), [bytes, len]).and(give(0))
}

fn receive_ad_hoc(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [SOCKET, mac, port, into, len, 0, 1, _] = caller.arguments else {
        return Err(Problem::Radio("waits for a datagram to come"));
    };
    let Some(datagram) = receive(psp, Layer::Group, into)? else { return give(WOULD_BLOCK) };
    psp.memory.write(mac, &mac_of(datagram.host))?;
    psp.memory.write(port, &datagram.port.to_le_bytes())?;
    psp.memory.write_words(len, &[datagram.bytes.len() as u32]).and(give(0))
}

fn receive_inet(psp: &mut Hardware, caller: Caller) -> Outcome {
    let [_, into, _, _, address, ..] = caller.arguments;
    let Some(Datagram { host, port, bytes, .. }) = receive(psp, Layer::AccessPoint, into)? else {
        return give(u32::MAX);
    };
    psp.memory
        .write(address, &[&[16, 2][..], &port.to_be_bytes(), &host].concat())
        .and(give(bytes.len() as u32))
}
