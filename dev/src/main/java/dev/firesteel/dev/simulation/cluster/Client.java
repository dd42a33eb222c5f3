package dev.firesteel.dev.simulation.cluster;

/** A process that connects to the Master. */
interface Client {
  void receive(Object message, Link link);

  void disconnected(Link link);
}
