/**
 * What drivers, Workers and the Master say to each other. Each message states how things stand, not
 * what has changed, and is sent again with every heartbeat, so a lost, late or repeated one does no
 * harm. It may depend on {@code common}, {@code rpc} and core's {@code env}.
 */
package dev.firesteel.deploy.protocol;
