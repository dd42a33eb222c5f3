/**
 * Named endpoints that exchange typed messages. Start at {@link dev.firesteel.rpc.RpcEnv}. A
 * message is a record of a sealed {@link dev.firesteel.rpc.Protocol}, so a peer can never name a
 * class to load. Depends on {@code common} and {@code network}.
 */
@Public
package dev.firesteel.rpc;

import dev.firesteel.common.Public;
