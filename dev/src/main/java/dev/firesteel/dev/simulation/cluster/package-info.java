/**
 * A seeded simulation of a standalone cluster, which drives the real state machines of the Master,
 * the Workers and the drivers. It may depend on {@code deploy}.
 */
package dev.firesteel.dev.simulation.cluster;
