package dev.firesteel.core.cluster;

import dev.firesteel.common.Public;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.rpc.RpcEnv;

/**
 * The driver's services that a cluster manager may use.
 *
 * @param settings the application's, with the cluster's secret
 */
@Public
public record DriverEnv(Settings settings, SecurityManager securityManager, RpcEnv rpcEnv) {}
