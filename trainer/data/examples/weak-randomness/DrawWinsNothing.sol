// SPDX-License-Identifier: MIT
// Block values make up a name, vary the contract's own trade, or are rounded.
pragma solidity ^0.8.24;

interface IRouter {
    function swapExactETHForTokens(uint256 least, address[] calldata path, address to, uint256 deadline) external payable;
}

contract Handles {
    bytes private constant LETTERS = "abcdefghjkmnpqrstuvwxyz";
    mapping(bytes32 => address) public holder;
    mapping(address => bytes1) public initial;

    function pick() external returns (bytes memory name) {
        uint256 noise = uint256(keccak256(abi.encode(msg.sender, block.timestamp, block.prevrandao)));
        name = new bytes(4);
        for (uint256 i; i < 4; i++) name[i] = LETTERS[(noise >> (8 * i)) % LETTERS.length];
        holder[keccak256(name)] = msg.sender;
    }

    function pickInitial() external {
        initial[msg.sender] = LETTERS[uint256(keccak256(abi.encode(block.timestamp))) % LETTERS.length];
    }
}

contract Buybacks {
    IRouter public router;
    address[] public path;
    uint256 public most;
    uint256 public quarter;
    uint256 public lastQuarter;

    function buyBack() external {
        uint256 size = uint256(keccak256(abi.encode(block.timestamp, block.prevrandao))) % most;
        router.swapExactETHForTokens{value: size}(1, path, address(0xdead), block.timestamp);
    }

    function roll() external {
        uint256 start = block.timestamp - block.timestamp % quarter;
        if (start > lastQuarter) payable(msg.sender).transfer(1 gwei);
        lastQuarter = start;
    }
}
