package dev.firesteel.deploy.daemon;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.deploy.protocol.Leader;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A Worker's or a driver's connections, one to each Master of its URL, which it makes again as they
 * end. The owner's monitor guards it.
 */
public final class MasterLinks {
  /** Is called with its monitor held. */
  public interface Owner {
    void connectedToMaster();

    /**
     * The last attempt to reach each Master has failed.
     *
     * @param noneRuns whether every host has said that nothing listens on the port
     */
    void noMasterAnswers(IOException why, boolean noneRuns);
  }

  private static final long DIAL_AGAIN_NANOS = SECONDS.toNanos(1);

  private static final class Link {
    @Nullable RpcEndpointRef<MasterMessage> master;
    @Nullable Throwable failure;
    boolean dialling;
    long nextDial = System.nanoTime();
  }

  private final RpcEnv rpcEnv;
  private final MasterAddresses masters;
  private final Owner owner;
  private final List<Link> links = new ArrayList<>();
  private boolean stopped;

  public MasterLinks(RpcEnv rpcEnv, MasterAddresses masters, Owner owner) {
    this.rpcEnv = rpcEnv;
    this.masters = masters;
    this.owner = owner;
    for (int i = 0; i < masters.addresses().size(); i++) {
      links.add(new Link());
    }
  }

  /** Begins the attempts that are due. */
  public void dial() {
    for (int i = 0; i < links.size(); i++) {
      Link link = links.get(i);
      if (!stopped
          && link.master == null
          && !link.dialling
          && System.nanoTime() - link.nextDial >= 0) {
        link.dialling = true;
        link.nextDial = System.nanoTime() + DIAL_AGAIN_NANOS;
        var unused =
            rpcEnv
                .connect(masters.addresses().get(i), MasterMessage.ENDPOINT, MasterMessage.PROTOCOL)
                .whenComplete((master, failure) -> dialled(link, master, failure));
      }
    }
  }

  public void stopDialling() {
    stopped = true;
  }

  /**
   * @param master its place in the URL, or {@link Leader#ALL}
   */
  public void send(int master, MasterMessage message) {
    for (Link link : master == Leader.ALL ? links : List.of(links.get(master))) {
      if (link.master != null) {
        link.master.send(message);
      }
    }
  }

  /** Absent if the peer is no Master, or its connection has been given up. */
  public OptionalInt placeOf(Peer peer) {
    for (int i = 0; i < links.size(); i++) {
      RpcEndpointRef<MasterMessage> master = links.get(i).master;
      if (master != null && master.peer() == peer) {
        return OptionalInt.of(i);
      }
    }
    return OptionalInt.empty();
  }

  /** Returns the peer's places, of which there are several if the URL repeats it. */
  public List<Integer> disconnected(Peer peer) {
    List<Integer> places = new ArrayList<>();
    for (OptionalInt place = placeOf(peer); place.isPresent(); place = placeOf(peer)) {
      links.get(place.getAsInt()).master = null;
      places.add(place.getAsInt());
    }
    return places;
  }

  public void hangUp() {
    for (Link link : links) {
      if (link.master != null) {
        link.master.peer().disconnect();
        link.master = null;
      }
    }
  }

  @Override
  public String toString() {
    return masters.toString();
  }

  private void dialled(
      Link link, @Nullable RpcEndpointRef<MasterMessage> master, @Nullable Throwable failure) {
    synchronized (owner) {
      link.dialling = false;
      link.master = master;
      link.failure = failure;
      if (stopped) {
        return;
      }
      if (failure == null) {
        owner.connectedToMaster();
      } else {
        reportIfAllFailed();
      }
    }
  }

  private void reportIfAllFailed() {
    List<Throwable> failures = new ArrayList<>();
    boolean noneRuns = true;
    for (Link link : links) {
      if (link.failure == null) {
        return;
      }
      failures.add(link.failure);
      // A timeout is a ConnectException too, so only the text tells them apart.
      noneRuns &= ExceptionUtils.getRootCauseMessage(link.failure).contains("Connection refused");
    }
    owner.noMasterAnswers(MasterAddresses.summarize(failures), noneRuns);
  }
}
