package dev.firesteel.core.data.memory;

import java.util.ArrayList;
import java.util.List;

/** The open reservations of one task. */
final class TaskAccount {
  // Guarded by the ledger. The share also counts output; the floor is for work alone.
  long shareBytes;
  long workBytes;

  private final Ledger ledger;
  private final List<Reservation> reservations = new ArrayList<>();

  TaskAccount(Ledger ledger) {
    this.ledger = ledger;
  }

  synchronized Reservation open(Purpose purpose, int rddId) {
    Reservation reservation = new Reservation(ledger, this, purpose, rddId);
    reservations.add(reservation);
    return reservation;
  }

  synchronized void forget(Reservation reservation) {
    reservations.remove(reservation);
  }

  synchronized List<Reservation> reservations() {
    return new ArrayList<>(reservations);
  }

  void close() {
    for (Reservation reservation : reservations()) {
      reservation.close();
    }
  }
}
