package dev.firesteel.network;

import dev.firesteel.common.Encryption;
import dev.firesteel.common.Settings;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Says which connections must be encrypted, and sets up {@link Tls} for the first that is. A relay
 * can make a remote peer look local to one end, so each end decides alone, and either can insist.
 */
final class TlsPolicy {
  /** A server's answer to a plain handshake that it does not allow. The client dials again. */
  static final String REQUIRED = "This server requires TLS.";

  private final Settings settings;
  private final boolean client;
  private final boolean everywhere;
  private @Nullable Tls tls;

  TlsPolicy(Settings settings, boolean client) {
    this.settings = settings;
    this.client = client;
    this.everywhere = Encryption.isAskedEverywhere(settings);
    if (settings.get(Encryption.RPC_CERTIFICATES)) {
      tls = new Tls(settings, client); // A bad key file stops the start, not the first peer.
    }
  }

  boolean isRequiredWith(@Nullable SocketAddress peer) {
    return everywhere
        || !(peer instanceof InetSocketAddress address && address.getAddress().isLoopbackAddress());
  }

  synchronized Tls tls() {
    if (tls == null) {
      tls = new Tls(settings, client);
    }
    return tls;
  }
}
