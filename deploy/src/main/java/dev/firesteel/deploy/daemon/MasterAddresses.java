package dev.firesteel.deploy.daemon;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.Action;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.network.AuthenticationException;
import dev.firesteel.rpc.RpcAddress;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/** The Masters that {@code spark://host:port[,host:port...]} names. */
public final class MasterAddresses {
  public static final String SCHEME = "spark://";
  public static final int USUAL_PORT = 7077;

  /** How long to wait for a host that neither answers nor refuses. */
  public static final Duration PATIENCE = Duration.ofSeconds(15);

  /** How long to wait for a leader, once a standby has been reached. */
  public static final Duration ELECTION_PATIENCE = Duration.ofSeconds(45);

  private static final int HIGHEST_PORT = 65_535;
  private static final long ASK_AGAIN_MILLIS = 500;

  private record Answer(@Nullable Outcome outcome, @Nullable Throwable failure, boolean reached) {}

  private final List<RpcAddress> addresses;

  private MasterAddresses(List<RpcAddress> addresses) {
    this.addresses = List.copyOf(addresses);
  }

  public static MasterAddresses parse(List<String> urls) {
    List<RpcAddress> addresses = new ArrayList<>();
    for (String url : urls) {
      if (!url.startsWith(SCHEME)) {
        throw invalid(url);
      }
      for (String authority : url.substring(SCHEME.length()).split(",", -1)) {
        addresses.add(parseOne(authority, url));
      }
    }
    if (addresses.isEmpty()) {
      throw invalid("");
    }
    return new MasterAddresses(addresses);
  }

  private static RpcAddress parseOne(String authority, String url) {
    try {
      URI uri = new URI(SCHEME + authority);
      RpcAddress address = new RpcAddress(String.valueOf(uri.getHost()), uri.getPort());
      // Anything besides a host and a port, such as a user or a path, makes the two differ.
      if (address.toString().equals(authority)
          && uri.getPort() > 0
          && uri.getPort() <= HIGHEST_PORT) {
        return address;
      }
    } catch (URISyntaxException e) {
      throw invalid(url);
    }
    throw invalid(url);
  }

  private static RuntimeException invalid(String url) {
    return ExceptionUtils.asRuntimeException(
        new SparkException(
            "Invalid master URL: " + url + ". Give spark://host:port[,host:port...]."));
  }

  /**
   * Has the leader carry out an action, and waits for the outcome. If there are only standbys, it
   * gives them {@link #ELECTION_PATIENCE} to elect one.
   *
   * @throws IOException if no leader answers; an {@link AuthenticationException} for a wrong secret
   */
  public Outcome askLeader(RpcEnv rpcEnv, Action action) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + ELECTION_PATIENCE.toNanos();
    do {
      Optional<Outcome> outcome = askAll(rpcEnv, action);
      if (outcome.isPresent()) {
        return outcome.get();
      }
      Thread.sleep(ASK_AGAIN_MILLIS);
    } while (System.nanoTime() < deadline);
    throw new IOException(
        "No Master at " + this + " leads. Name all of them, and check their ZooKeeper.");
  }

  /** Empty only if it is certain that nothing was done, so that asking again is safe. */
  private Optional<Outcome> askAll(RpcEnv rpcEnv, Action action)
      throws IOException, InterruptedException {
    BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
    for (RpcAddress address : addresses) {
      CompletableFuture<RpcEndpointRef<MasterMessage>> master =
          rpcEnv
              .connect(address, MasterMessage.ENDPOINT, MasterMessage.PROTOCOL)
              .orTimeout(PATIENCE.toSeconds(), SECONDS);
      var unused =
          master
              .thenCompose(found -> found.ask(action, PATIENCE))
              .whenComplete(
                  (outcome, failure) ->
                      answers.add(
                          new Answer(outcome, failure, !master.isCompletedExceptionally())));
    }
    List<Throwable> failures = new ArrayList<>();
    boolean uncertain = false;
    for (int left = addresses.size(); left > 0; left--) {
      Answer answer = answers.take();
      if (answer.failure != null) {
        failures.add(answer.failure);
        uncertain |= answer.reached;
      } else if (answer.outcome != null && answer.outcome.leading()) {
        return Optional.of(answer.outcome);
      }
    }
    if (uncertain || failures.size() == addresses.size()) {
      throw summarize(failures);
    }
    return Optional.empty();
  }

  /** The URL of the Master at that place. */
  public String urlOf(int master) {
    return SCHEME + addresses.get(master);
  }

  public List<RpcAddress> addresses() {
    return addresses;
  }

  static IOException summarize(List<Throwable> failures) {
    StringJoiner reasons = new StringJoiner("; ");
    for (Throwable wrapped : failures) {
      Throwable failure =
          wrapped instanceof CompletionException && wrapped.getCause() != null
              ? wrapped.getCause()
              : wrapped;
      if (failure instanceof AuthenticationException wrongSecret) {
        return wrongSecret;
      }
      reasons.add(Objects.requireNonNullElse(failure.getMessage(), "no answer in time"));
    }
    return new IOException(reasons.toString(), failures.get(0));
  }

  @Override
  public String toString() {
    StringJoiner url = new StringJoiner(",", SCHEME, "");
    for (RpcAddress address : addresses) {
      url.add(address.toString());
    }
    return url.toString();
  }
}
