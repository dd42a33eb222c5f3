package dev.firesteel.dev.simulation.cluster;

import dev.firesteel.deploy.protocol.Leader;
import dev.firesteel.deploy.protocol.MasterMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process that keeps a connection to each Master. */
abstract class Client {
  final World world;
  private final @Nullable Link[] links = new Link[2];
  private long isolatedUntil;

  Client(World world) {
    this.world = world;
  }

  abstract void onConnected();

  abstract void onMessage(Object message, int master);

  abstract void onDisconnected(int master);

  final void dial(List<SimulatedMaster> masters) {
    for (int place = 0; place < masters.size(); place++) {
      Link link = links[place];
      if (link != null && !link.isOpen() && !world.mishap(90)) {
        disconnected(link);
      } else if (link == null && masters.get(place).isAlive() && !isIsolated()) {
        links[place] = masters.get(place).accept(this, place);
        onConnected();
      }
    }
  }

  final void send(int master, MasterMessage message) {
    for (Link link : links) {
      if (link != null && (master == Leader.ALL || master == link.place)) {
        link.toMaster(message);
      }
    }
  }

  final void receive(Object message, Link from) {
    if (links[from.place] == from) {
      onMessage(message, from.place);
    }
  }

  final void disconnected(Link from) {
    if (links[from.place] == from) {
      links[from.place] = null;
      onDisconnected(from.place);
    }
  }

  final void hangUp() {
    for (Link link : links) {
      if (link != null) {
        link.cut();
        links[link.place] = null;
      }
    }
  }

  final void isolate(long millis) {
    isolatedUntil = world.now() + millis;
  }

  final boolean isIsolated() {
    return world.now() < isolatedUntil;
  }
}
