pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}
struct Origin { uint32 srcEid; bytes32 sender; uint64 nonce; }
struct TokenAmount { address token; uint256 amount; }
struct Message { bytes32 messageId; uint64 sourceChainSelector; bytes sender; bytes data; TokenAmount[] destTokenAmounts; }

// A bridge delivers anyone's message, so to check the bridge is not enough.
abstract contract Escrow {
    address owner = msg.sender;
    address bridge;
    bytes32 peer;
    IERC20 coin;
    mapping(address => uint256) sent;

    modifier onlyBridge() { require(msg.sender == bridge); _; }
    function connect(address next, bytes32 remote) external { require(msg.sender == owner); (bridge, peer) = (next, remote); }
    function send(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); sent[msg.sender] += amount; }
    function release(bytes memory body) internal {
        (address to, uint256 amount) = abi.decode(body, (address, uint256));
        coin.transfer(to, amount);
    }
}

contract AnySender is Escrow {
    function handle(uint32, bytes32, bytes calldata body) external onlyBridge { release(body); } // want access-control
    function ccipReceive(Message calldata message) external onlyBridge { // want access-control
        require(message.sourceChainSelector == 1);
        release(message.data);
    }
    function lzReceive(Origin calldata, bytes32, bytes calldata body, address, bytes calldata) external onlyBridge { // want access-control
        (address to, uint256 amount) = abi.decode(body, (address, uint256));
        coin.mint(to, amount);
    }
}

contract PeerOnly is Escrow {
    function handle(uint32, bytes32 sender, bytes calldata body) external onlyBridge { require(sender == peer); release(body); }
    function ccipReceive(Message calldata message) external onlyBridge {
        require(keccak256(message.sender) == peer);
        release(message.data);
    }
    function lzReceive(Origin calldata origin, bytes32, bytes calldata body, address, bytes calldata) external onlyBridge {
        require(origin.sender == peer);
        release(body);
    }
}

contract BridgedToken {
    address immutable endpoint = msg.sender;
    mapping(address => uint256) public balanceOf;
    event Received(bytes source);

    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function lzReceive(uint16, bytes calldata source, uint64, bytes calldata body) external { // want access-control
        require(msg.sender == endpoint);
        (address to, uint256 amount) = abi.decode(body, (address, uint256));
        balanceOf[to] += amount;
        emit Received(source);
    }
}

contract RemoteGovernor {
    address immutable child = msg.sender;
    address governor;
    IERC20 coin;

    function spend(address to, uint256 amount) external { require(msg.sender == governor); coin.transfer(to, amount); }
    function processMessageFromRoot(uint256, address, bytes calldata body) external { // want access-control
        require(msg.sender == child);
        governor = abi.decode(body, (address));
    }
}

// Anyone may write here, or pass on the tokens that came with the message.
contract Guestbook {
    address immutable mailbox = msg.sender;
    bytes public latest;

    function handle(uint32, bytes32, bytes calldata body) external { require(msg.sender == mailbox); latest = body; }
    function ccipReceive(Message calldata message) external {
        require(msg.sender == mailbox);
        IERC20(message.destTokenAmounts[0].token).transfer(abi.decode(message.data, (address)), message.destTokenAmounts[0].amount);
    }
}

contract Noticeboard is Escrow {
    mapping(uint32 => bytes) public notices;
    uint256 public lastSeen;

    function handle(uint32 chain, bytes32, bytes calldata body) external onlyBridge { notices[chain] = body; }
    function processMessageFromRoot(uint256 id, address, bytes calldata) external onlyBridge { lastSeen = id; }
}

contract Greeter {
    address owner = msg.sender;
    address gateway;
    string public greeting;
    bytes32 public lastMessage;

    function connect(address next) external { require(msg.sender == owner); gateway = next; }
    function lzReceive(uint16, bytes calldata, uint64, bytes calldata body) external {
        require(msg.sender == gateway);
        greeting = abi.decode(body, (string));
    }
    function ccipReceive(Message calldata message) external { require(msg.sender == gateway); lastMessage = message.messageId; }
}

// It passes on what arrived with the message, and holds nothing.
contract Courier {
    address owner = msg.sender;
    address gateway;

    function connect(address next) external { require(msg.sender == owner); gateway = next; }
    function onMessageReceived(address, uint32, bytes calldata body) external {
        require(msg.sender == gateway);
        (IERC20 token, address to, uint256 amount) = abi.decode(body, (IERC20, address, uint256));
        token.transfer(to, amount);
    }
    function forward(IERC20 token, address to, uint256 amount) external { token.transferFrom(msg.sender, to, amount); }
}
