//! Limits how often strangers are answered.

use temblor_base::Address;
use temblor_net::{Allowance, Millis, Rate};

/// The most ports and machines that are remembered. The one that has asked least makes way.
const MAX_SENDERS: usize = 24;

/// The rates for one port, for one machine, and for all together.
pub(crate) type Rates = [Rate; 3];

/// A sender that is over its own rate takes nothing from the others'.
pub(crate) struct Limiter {
    /// The entry for a whole machine has port 0.
    senders: heapless::Vec<(Address, Allowance), MAX_SENDERS>,
    all: Allowance,
}

impl Limiter {
    pub(crate) const fn new() -> Self {
        Self { senders: heapless::Vec::new(), all: Allowance::WHOLE }
    }

    pub(crate) fn admits(
        &mut self,
        from: Address,
        [port, machine, all]: Rates,
        now: Millis,
    ) -> bool {
        let host = match from {
            Address::WebSocket(host, _) => Address::Udp(host, 0),
            other => other.with_port(0),
        };
        self.allowance(from).take(port, now)
            && self.allowance(host).take(machine, now)
            && self.all.take(all, now)
    }

    fn allowance(&mut self, sender: Address) -> &mut Allowance {
        let senders = &mut self.senders;
        let place = senders.iter().position(|(known, _)| *known == sender).unwrap_or_else(|| {
            if let Some(least) =
                (0..senders.len()).min_by_key(|&it| senders[it].1).filter(|_| senders.is_full())
            {
                senders.swap_remove(least);
            }
            senders.extend([(sender, Allowance::WHOLE)]);
            senders.len() - 1
        });
        &mut senders[place].1
    }
}
