// Two players pass one message back and forth.
network PingPong
{
    parameters:
        bool emits = default(false);
    submodules:
        ping: Player { serves = true; emits = parent.emits; }
        pong: Player { serves = false; emits = parent.emits; }
    connections:
        ping.out --> { delay = 1ms; } --> pong.in;
        pong.out --> { delay = 1ms; } --> ping.in;
}

// PHOLD: each holder keeps a message for a random time, then passes it to one
// of four others.
network Phold
{
    parameters:
        int n;
    submodules:
        holder[n]: Holder;
    connections allowunconnected:
        for i = 0..n-1, for k = 0..3 {
            holder[i].out[k] --> holder[(i + 1 + (4*i + k + 1) * 2654435761 % 4294967296 % (n - 1)) % n].in++;
        }
}
