// Carries a player's link over a WebSocket, and connects again by itself.

using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Judder
{
    /// <summary>Connects a player to the editor. Make one only in a development build.</summary>
    public sealed class LinkSocket : IDisposable
    {
        public const string UsualAddress = "ws://127.0.0.1:7483";
        private const int RetryMilliseconds = 1000, MaxOrders = 256, MaxOrderBytes = 64 << 20;
        private readonly Link link;
        private readonly string game, engine;
        private readonly Uri address;
        private readonly ConcurrentQueue<byte[]> received = new ConcurrentQueue<byte[]>();
        private readonly MemoryStream unsent = new MemoryStream();
        private ClientWebSocket socket;
        private Task receiving, sending;
        private bool isOpen;
        private DateTime retryAt;

        public LinkSocket(Link link, string game, string address = UsualAddress, string engine = "C#")
        {
            this.link = link;
            this.game = game;
            this.engine = engine;
            address = address ?? "";
            if (Uri.TryCreate(address.Contains("://") ? address : $"ws://{address}", UriKind.Absolute,
                              out this.address))
                return;
            retryAt = DateTime.MaxValue;
            link.Player.Fail($"\"{address}\" is not an address; copy the one that Judder shows");
        }

        /// <summary>Call it once a frame. It never waits.</summary>
        public void Poll()
        {
            if (socket == null)
            {
                if (DateTime.UtcNow < retryAt) return;
                ClientWebSocket own = socket = new ClientWebSocket();
                own.Options.Proxy = null;
                sending = Task.CompletedTask;
                receiving = Task.Run(() => Receive(own));
            }
            if (!isOpen && socket.State == WebSocketState.Open)
            {
                isOpen = true;
                link.Open(game, engine);
            }
            while (isOpen && received.TryDequeue(out byte[] message)) link.Receive(message);
            if (isOpen) Send();
            if (receiving.IsCompleted || sending.IsFaulted || unsent.Length > Link.MaxWaiting) Drop();
        }

        /// <summary>It waits a moment for the last frames to leave.</summary>
        public void Dispose()
        {
            for (int round = 0; round < 2 && isOpen; round++)
            {
                Send();
                Task.WaitAny(new[] { sending }, 100);
            }
            Drop();
            retryAt = DateTime.MaxValue;
        }

        private void Send()
        {
            byte[] bytes = link.Take();
            unsent.Write(bytes, 0, bytes.Length);
            // A socket takes one message at a time.
            if (sending.Status != TaskStatus.RanToCompletion || unsent.Length == 0) return;
            var message = new ArraySegment<byte>(unsent.ToArray());
            ClientWebSocket own = socket;
            unsent.SetLength(0);
            sending = Task.Run(() => own.SendAsync(message, WebSocketMessageType.Binary, true, CancellationToken.None));
        }

        private async Task Receive(ClientWebSocket own)
        {
            var buffer = new byte[1 << 16];
            var message = new MemoryStream();
            await own.ConnectAsync(address, CancellationToken.None);
            while (own.State == WebSocketState.Open && received.Count < MaxOrders && message.Length < MaxOrderBytes)
            {
                WebSocketReceiveResult part =
                    await own.ReceiveAsync(new ArraySegment<byte>(buffer), CancellationToken.None);
                message.Write(buffer, 0, part.Count);
                if (!part.EndOfMessage) continue;
                received.Enqueue(message.ToArray());
                message.SetLength(0);
            }
        }

        private void Drop()
        {
            socket?.Abort();
            socket?.Dispose();
            socket = null;
            isOpen = false;
            retryAt = DateTime.UtcNow.AddMilliseconds(RetryMilliseconds);
            unsent.SetLength(0);
            while (received.TryDequeue(out _))
            {
            }
            link.Close();
        }
    }
}
