package dev.firesteel.network;

import dev.firesteel.common.ByteUnit;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The timeouts and limits of one {@link TransportContext}. */
public final class TransportConf {
  public static final Setting<Duration> NETWORK_TIMEOUT =
      Setting.duration("spark.network.timeout", "120s", TimeUnit.SECONDS)
          .atLeast(1)
          .describedAs("How long a peer may stay silent. The default of other network timeouts.");
  static final Setting<Duration> HANDSHAKE_TIMEOUT =
      Setting.duration("spark.network.auth.rpcTimeout", "15s", TimeUnit.SECONDS)
          .atLeast(1)
          .describedAs("How long a server gives a new connection to authenticate.");
  public static final Setting<Long> MAX_UNSENT_BYTES =
      Setting.size("spark.network.maxUnsentBytes", "512m", ByteUnit.BYTE)
          .atLeast(1)
          .describedAs("How much may wait for a peer that does not read, before it is cut off.");

  private static final int DEFAULT_MAX_MESSAGE_BYTES = 128 << 20;

  private final Settings settings;
  private final Duration networkTimeout;
  private final Duration handshakeTimeout;
  private final long maxUnsentBytes;
  private final int maxMessageBytes;

  /** Allows messages of up to 128 MiB. */
  public TransportConf(Settings settings) {
    this(settings, DEFAULT_MAX_MESSAGE_BYTES);
  }

  public TransportConf(Settings settings, int maxMessageBytes) {
    this.settings = settings;
    this.networkTimeout = settings.get(NETWORK_TIMEOUT);
    this.handshakeTimeout = settings.get(HANDSHAKE_TIMEOUT);
    this.maxUnsentBytes = settings.get(MAX_UNSENT_BYTES);
    this.maxMessageBytes = maxMessageBytes;
  }

  public Duration networkTimeout() {
    return networkTimeout;
  }

  /** The largest body that is sent or received. Streams have no limit. */
  public int maxMessageBytes() {
    return maxMessageBytes;
  }

  Settings settings() {
    return settings;
  }

  public Duration handshakeTimeout() {
    return handshakeTimeout;
  }

  public long maxUnsentBytes() {
    return maxUnsentBytes;
  }
}
