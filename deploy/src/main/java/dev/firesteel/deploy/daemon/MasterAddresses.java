package dev.firesteel.deploy.daemon;

import dev.firesteel.deploy.protocol.MasterMessage;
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
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** The Masters that {@code spark://host:port[,host:port...]} names. */
public final class MasterAddresses {
  public static final String SCHEME = "spark://";

  /** How long to wait for a host that neither answers nor refuses. */
  public static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final int HIGHEST_PORT = 65_535;

  private final List<RpcAddress> addresses;

  private MasterAddresses(List<RpcAddress> addresses) {
    this.addresses = addresses;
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
   * Tries all at once, and gives the first that answers. Fails with an {@link IOException} when all
   * have failed, which is an {@link AuthenticationException} if one of them refused the secret.
   */
  public CompletableFuture<RpcEndpointRef<MasterMessage>> connect(RpcEnv rpcEnv) {
    CompletableFuture<RpcEndpointRef<MasterMessage>> first = new CompletableFuture<>();
    List<Throwable> failures = new ArrayList<>();
    for (RpcAddress address : addresses) {
      rpcEnv
          .connect(address, MasterMessage.ENDPOINT, MasterMessage.PROTOCOL)
          .whenComplete(
              (master, failure) -> {
                if (failure == null) {
                  first.complete(master);
                } else if (isLast(failure, failures)) {
                  first.completeExceptionally(summarize(failures));
                }
              });
    }
    return first;
  }

  private boolean isLast(Throwable failure, List<Throwable> failures) {
    synchronized (failures) {
      failures.add(failure);
      return failures.size() == addresses.size();
    }
  }

  private static Throwable summarize(List<Throwable> failures) {
    StringJoiner reasons = new StringJoiner("; ");
    for (Throwable failure : failures) {
      if (failure instanceof AuthenticationException) {
        return failure;
      }
      reasons.add(failure.getMessage());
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
