# The conflicts planted in specs/. They are listed outside it, so that a review of that folder never sees them.
version: 1
credit: >-
  The specs are model-written and their labels are model-labelled. No person has checked them, and the product
  is fictional.
cases:
  - id: reservation-length
    kind: units, linked
    folder: specs
    a: {path: specs/reservations.md, lines: [13, 13]}
    b: {path: specs/notifications.md, lines: [16, 16]}
    problem: >-
      A standard reservation lasts 15 minutes in one spec, and 600 seconds in the other.
  - id: firmware-size
    kind: units, not linked
    folder: specs
    a: {path: specs/firmware-updates.md, lines: [7, 9]}
    b: {path: specs/telemetry.md, lines: [17, 17]}
    problem: >-
      A firmware image is one file of about 1.4 MB, but the only route to a bike refuses any file over 1,024
      KiB.
  - id: capacity-owner
    kind: ownership, linked
    folder: specs
    a: {path: specs/zones.md, lines: [10, 13]}
    b: {path: specs/rebalancing.md, lines: [9, 9]}
    problem: >-
      Atlas and Dispatch are each the only place where a station's capacity can be changed.
  - id: hold-order
    kind: order, linked
    folder: specs
    a: {path: specs/unlock.md, lines: [12, 16]}
    b: {path: specs/payments.md, lines: [7, 7]}
    problem: >-
      The card hold is asked for after the lock opens in one spec, and must be approved before it opens in the
      other.
  - id: stations-to-employer
    kind: rule and breach, not linked
    folder: specs
    a: {path: specs/data-retention.md, lines: [22, 22]}
    b: {path: specs/business-accounts.md, lines: [19, 19]}
    problem: >-
      No payer may learn where a named rider started or finished, yet the employer's statement lists just
      that.
  - id: refund-approval
    kind: rule and breach, linked
    folder: specs
    a: {path: specs/refunds.md, lines: [11, 11]}
    b: {path: specs/support-console.md, lines: [13, 13]}
    problem: >-
      Every refund over 50 euros needs a second person, yet a team lead can pay up to 75 alone.
  - id: hire-threshold
    kind: another name, not linked
    folder: specs
    a: {path: specs/batteries.md, lines: [10, 10]}
    b: {path: specs/city-feed.md, lines: [15, 15]}
    problem: >-
      An e-bike is withdrawn from hire below 20% charge, while a pedelec, which is the same vehicle, stays on
      hire down to a tenth.
  - id: route-retention
    kind: another name, not linked
    folder: specs
    a: {path: specs/data-retention.md, lines: [10, 16]}
    b: {path: specs/theft-recovery.md, lines: [13, 13]}
    problem: >-
      A ride's GPS points are erased everywhere after 30 days, yet investigators replay trips that are six
      months old.
  - id: unused-pass-days
    kind: behaviour, not linked
    folder: specs
    a: {path: specs/passes.md, lines: [22, 22]}
    b: {path: specs/account-closure.md, lines: [13, 13]}
    problem: >-
      A pass is never partly paid back, even to a rider who leaves, yet closing an account pays back the
      subscription's unused days.
  - id: billing-clock
    kind: source of truth, not linked
    folder: specs
    a: {path: specs/ride-ending.md, lines: [9, 9]}
    b: {path: specs/pricing.md, lines: [17, 17]}
    problem: >-
      The billed end of a ride is the lock's own time in one spec, and the time at which the server hears of
      it in the other.
near_misses:
  - id: pass-reservation
    kind: stated exception
    folder: specs
    a: {path: specs/reservations.md, lines: [13, 13]}
    b: {path: specs/passes.md, lines: [12, 12]}
    problem: >-
      Reservations last 15 minutes and 30, but pass holders are named as the exception.
  - id: codes-at-night
    kind: stated exception
    folder: specs
    a: {path: specs/notifications.md, lines: [20, 20]}
    b: {path: specs/accounts.md, lines: [13, 13]}
    problem: >-
      Codes are sent by SMS during quiet hours, from which they are exempt.
  - id: missing-bike-reports
    kind: stated exception
    folder: specs
    a: {path: specs/telemetry.md, lines: [11, 11]}
    b: {path: specs/theft-recovery.md, lines: [9, 9]}
    problem: >-
      A missing bike reports at other intervals, as the gateway's spec allows.
  - id: work-ride-hold
    kind: different scopes
    folder: specs
    a: {path: specs/payments.md, lines: [7, 7]}
    b: {path: specs/business-accounts.md, lines: [15, 15]}
    problem: >-
      Only rides paid by card have a hold, and work rides are invoiced.
  - id: log-and-audit-periods
    kind: different scopes
    folder: specs
    a: {path: specs/logging.md, lines: [19, 19]}
    b: {path: specs/support-console.md, lines: [25, 25]}
    problem: >-
      Two weeks is for application logs, and two years for the audit trail.
  - id: charge-for-updates
    kind: different scopes
    folder: specs
    a: {path: specs/batteries.md, lines: [9, 11]}
    b: {path: specs/firmware-updates.md, lines: [13, 13]}
    problem: >-
      The 40% minimum is for installing firmware, and not for hire.
  - id: parked-interval
    kind: same figure in other units
    folder: specs
    a: {path: specs/telemetry.md, lines: [11, 11]}
    b: {path: specs/city-feed.md, lines: [19, 19]}
    problem: >-
      Five minutes and 300 seconds agree.
