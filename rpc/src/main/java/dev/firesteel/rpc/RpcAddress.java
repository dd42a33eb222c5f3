package dev.firesteel.rpc;

/** Where an {@link RpcEnv} listens. */
public record RpcAddress(String host, int port) {
  private static final int HIGHEST_PORT = 65535;

  /** Reads {@code host:port}, as {@link #toString} writes it. */
  public static RpcAddress parse(String text) {
    int colon = text.lastIndexOf(':');
    int port;
    try {
      port = Integer.parseInt(text.substring(colon + 1));
    } catch (NumberFormatException e) {
      throw notAnAddress(text);
    }
    if (colon < 1 || port < 0 || port > HIGHEST_PORT) {
      throw notAnAddress(text);
    }
    return new RpcAddress(text.substring(0, colon), port);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }

  private static IllegalArgumentException notAnAddress(String text) {
    return new IllegalArgumentException(
        "'" + text + "' is not an address. Give host:port, with a port up to 65535.");
  }
}
