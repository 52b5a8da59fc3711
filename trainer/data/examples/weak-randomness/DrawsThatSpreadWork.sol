// SPDX-License-Identifier: MIT
// Block values pick an operator, a slot of a ring or a code, or only stir an oracle's word, beside twins that pick a winner.
pragma solidity ^0.8.24;

interface IOperator {
    function stake() external payable;
    function rebalance() external;
    function award(address winner) external;
}

interface IOracle {
    function request() external;
}

contract Spreader {
    address public immutable admin = msg.sender;
    IOperator[] public operators;
    address[] public players;
    mapping(address => uint256) public shares;

    function add(IOperator operator) external {
        require(msg.sender == admin);
        operators.push(operator);
    }

    function deposit() external payable {
        shares[msg.sender] += msg.value;
        players.push(msg.sender);
        operators[uint256(keccak256(abi.encode(block.timestamp, msg.sender))) % operators.length].stake{value: msg.value}();
    }

    function depositInTurn() external payable {
        operators[block.number % operators.length].stake{value: msg.value}();
    }

    function tend() external {
        operators[uint256(blockhash(block.number - 1)) % operators.length].rebalance();
    }

    function openBox() external payable { // want weak-randomness
        operators[uint256(keccak256(abi.encode(block.prevrandao, msg.sender))) % operators.length].award(msg.sender);
    }

    function payOne() external { // want weak-randomness
        payable(players[uint256(keccak256(abi.encode(block.timestamp))) % players.length]).transfer(1 ether);
    }
}

contract Rings {
    struct Sample { uint32 at; uint224 total; }

    Sample[64] public samples;
    mapping(uint256 => uint256) public volume;
    mapping(uint256 => uint256) public prices;
    mapping(uint256 => address) public referrer;
    mapping(address => uint256) public held;

    function deposit() external payable {
        held[msg.sender] += msg.value;
        samples[block.number % 64].at = uint32(block.timestamp);
    }

    function count() external payable { volume[block.number % 2] += msg.value; }

    function note(uint256 price) external { prices[block.number % 256] = price; }

    function register() external {
        uint256 code = uint256(keccak256(abi.encode(block.timestamp, msg.sender))) % 1e8;
        require(referrer[code] == address(0));
        referrer[code] = msg.sender;
    }

    function withdraw(uint256 amount) external {
        held[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }
}

contract Stirred {
    IOracle public oracle;
    address[] public players;
    uint256 public word;
    uint256 public ownWord;

    function enter() external payable { players.push(msg.sender); }

    function answer(bytes32 drawn) external {
        require(msg.sender == address(oracle));
        word = uint256(keccak256(abi.encode(drawn, block.timestamp)));
    }

    function pay() external { payable(players[word % players.length]).transfer(1 ether); }

    function stir() external { ownWord = uint256(keccak256(abi.encode(ownWord, block.timestamp))); } // want weak-randomness

    function payByOwnWord() external { payable(players[ownWord % players.length]).transfer(1 ether); } // want weak-randomness
}
