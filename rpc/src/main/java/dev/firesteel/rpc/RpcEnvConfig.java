package dev.firesteel.rpc;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;

/** What an {@link RpcEnvFactory} is told. In client mode nothing listens. */
public record RpcEnvConfig(
    Settings conf,
    String name,
    String bindAddress,
    String advertisedHost,
    int port,
    SecurityManager securityManager,
    boolean clientMode) {}
