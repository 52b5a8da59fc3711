pragma solidity ^0.8.19;

interface IConsumer {
    function deliver(uint256 id, uint256 word) external;
}

interface IRouter {
    function swapExactETHForTokens(uint256 least, address[] calldata path, address to, uint256 deadline) external payable;
}

// The block hash only binds a proof, which nobody can make without the secret key.
contract ProvenBeacon {
    uint256 constant P = 0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47;
    mapping(uint256 => uint256) public askedAt;
    mapping(uint256 => IConsumer) public consumer;

    function ask(uint256 id) external {
        askedAt[id] = block.number;
        consumer[id] = IConsumer(msg.sender);
    }

    function answer(uint256 id, uint256[2] calldata point, uint256 root) external {
        uint256 x = uint256(keccak256(abi.encode(id, blockhash(askedAt[id])))) % P;
        uint256 y = addmod(mulmod(mulmod(x, x, P), x, P), 3, P);
        if (y % 2 == 1) y = P - y;
        require(mulmod(root, root, P) == y);
        (bool ok, bytes memory paired) = address(8).staticcall(abi.encode(x, y, point));
        require(ok && abi.decode(paired, (bool)));
        consumer[id].deliver(id, uint256(keccak256(abi.encode(point))));
    }
}

contract SampledProof {
    uint256 constant Q = 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001;
    mapping(bytes32 => bool) public accepted;

    function accept(bytes32 claim, uint256 committedAt, uint256 a, uint256 b, uint256 c) external {
        uint256 challenge = uint256(keccak256(abi.encode(claim, a, blockhash(committedAt)))) % Q;
        uint256 folded = addmod(a, mulmod(challenge, b, Q), Q);
        if (folded % 2 == 0) require(folded == c);
        else require(Q - folded == c);
        accepted[claim] = true;
    }
}

contract JitteredUpkeep {
    uint256 public nextAt;
    uint256 public runs;
    uint256 public spread = 100;

    function perform() external {
        require(block.number >= nextAt);
        nextAt = block.number + uint256(keccak256(abi.encode(blockhash(block.number - 1), address(this)))) % spread + 1;
        runs++;
    }
}

contract JitteredPayroll {
    uint256 public nextAt;
    uint256 public window = 900;
    address payable public payee;

    function pay() external {
        require(block.timestamp >= nextAt);
        nextAt = block.timestamp + 1 days + block.prevrandao % window;
        payee.transfer(1 ether);
    }
}

contract UnevenBuyback {
    IRouter public router;
    address[] path;
    uint256 public least = 0.1 ether;
    uint256 public most = 1 ether;

    function buyBack() external {
        uint256 size = least + uint256(keccak256(abi.encodePacked(block.timestamp, block.prevrandao))) % (most - least + 1);
        if (address(this).balance > size) _buy(size);
    }

    function _buy(uint256 size) private {
        if (size > 0) router.swapExactETHForTokens{value: size}(0, path, address(0xdead), block.timestamp);
    }
}

contract UnevenRefund {
    uint256 public least = 0.1 ether;
    uint256 public most = 1 ether;

    function play() external payable {
        require(msg.value == 0.6 ether);
        uint256 seed = uint256(keccak256(abi.encodePacked(block.timestamp, block.prevrandao))); // want weak-randomness
        uint256 size = least + seed % (most - least + 1);
        if (address(this).balance > size) payable(msg.sender).transfer(size);
    }
}
