/**
 * Seeded simulations of the real state machines: the schedulers', and the Master's and Workers'.
 */
package dev.firesteel.dev.simulation;
