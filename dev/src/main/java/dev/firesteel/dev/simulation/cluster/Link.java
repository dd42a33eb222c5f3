package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.MasterMessage;

/**
 * A connection between a client and one Master process. It is far worse than TCP: messages are
 * lost, overtake each other and come twice, also after a break, and an end may never hear of the
 * break.
 */
final class Link {
  /** The Master's place in the URL. */
  final int place;

  private final World world;
  private final Client client;
  private final SimulatedMaster master;
  private boolean broken;
  private long mutedUntil;

  Link(World world, Client client, SimulatedMaster master, int place) {
    this.place = place;
    this.world = world;
    this.client = client;
    this.master = master;
  }

  void toMaster(MasterMessage message) {
    transmit(() -> master.receive(message, this));
  }

  void toClient(Object message) {
    transmit(() -> client.receive(message, this));
  }

  void mute(long millis) {
    mutedUntil = world.now() + millis;
  }

  void cut() {
    transmit(() -> master.disconnected(this));
    transmit(() -> client.disconnected(this));
    broken = true;
  }

  Client client() {
    return client;
  }

  boolean isOpen() {
    return !broken;
  }

  private void transmit(Runnable arrival) {
    if (!broken && world.now() >= mutedUntil && !client.isIsolated()) {
      world.transmit(arrival);
    }
  }
}
