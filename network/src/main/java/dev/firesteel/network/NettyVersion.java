package dev.firesteel.network;

import java.util.Map;

/** Finds a Netty 4.1 that hides the transport's 4.2, wholly or in part, without loading either. */
public final class NettyVersion {
  /** For each of Netty's jars, a class that both versions have, and one that came with 4.2. */
  private static final Map<String, String> NEW_BESIDE_OLD =
      Map.of(
          "io/netty/channel/Channel.class", "io/netty/channel/IoHandler.class",
          "io/netty/util/Signal.class", "io/netty/util/concurrent/ThreadAwareExecutor.class");

  private NettyVersion() {}

  /** Throws {@link IllegalStateException} if connections cannot work. */
  public static void refuseOld() {
    ClassLoader loader = NettyVersion.class.getClassLoader();
    NEW_BESIDE_OLD.forEach(
        (old, added) -> {
          String first = String.valueOf(loader.getResource(old));
          if (!first.replace(old, added).equals(String.valueOf(loader.getResource(added)))) {
            throw new IllegalStateException(
                "Firesteel needs Netty 4.2, and an older one comes first on the class path: "
                    + first
                    + ". Put Firesteel's jars before it, or pass it with --jars. In Maven, import"
                    + " io.netty:netty-bom 4.2, or with Spring Boot set netty.version.");
          }
        });
  }
}
