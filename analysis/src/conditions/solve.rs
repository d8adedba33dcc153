//! Finds flags under which conditions hold.

use shaderd_syntax::{Condition, FlagValue};

use super::{Configuration, Flags};
use crate::Name;

/// Some flags that are decided, on top of a configuration that gives the rest.
#[derive(Clone)]
pub(crate) struct Choice {
    decided: Flags,
    base: Configuration,
}

impl Choice {
    pub fn near(base: Configuration) -> Self {
        Self { decided: Flags::new(), base }
    }

    pub fn is_possible(goal: &Condition) -> bool {
        Self::near(Configuration::default()).require(goal)
    }

    /// Decides as few more flags as make `goal` hold, keeping to the base where it can. Changes nothing if it fails.
    pub fn require(&mut self, goal: &Condition) -> bool {
        const MAX_STEPS: u32 = 1024;
        let mut steps = MAX_STEPS;
        self.search(goal, &mut steps)
    }

    fn search(&mut self, goal: &Condition, steps: &mut u32) -> bool {
        let flag = match goal.evaluate(&|flag| self.decided.get(flag).copied()) {
            Ok(holds) => return holds,
            Err(flag) => flag,
        };
        for value in self.values_for(flag, goal) {
            let Some(left) = steps.checked_sub(1) else { break };
            *steps = left;
            self.decided.insert(flag.clone(), value);
            if self.search(goal, steps) {
                return true;
            }
        }
        self.decided.remove(flag);
        false
    }

    /// The values that can make a difference to `goal`.
    fn values_for(&self, flag: &Name, goal: &Condition) -> Vec<FlagValue> {
        let mut values = vec![self.base.value(flag)];
        let mut offer = |value| {
            if !values.contains(&value) {
                values.push(value);
            }
        };
        offer(FlagValue::UNSET);
        offer(FlagValue::Bool(true));
        goal.each_flag(&mut |name, compared| {
            if let Some(to) = compared.filter(|_| name == flag) {
                for step in [0, 1, -1] {
                    offer(FlagValue::Int(to.saturating_add(step)));
                }
            }
        });
        values
    }

    pub fn configuration(&self) -> Configuration {
        let mut flags: Flags = self.base.flags().collect();
        flags.extend(self.decided.clone());
        Configuration::new(flags, false, self.base.root)
    }
}
