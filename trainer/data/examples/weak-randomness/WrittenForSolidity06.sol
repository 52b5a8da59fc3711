// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.6 has them.
pragma solidity ^0.6.12;

contract CountyDerby {
    address public owner = msg.sender;
    bool public paused;
    address[] public runners;
    address public coordinator = msg.sender;
    uint256 public startsAt;
    mapping(bytes32 => address) public stubs;
    mapping(address => uint256) public prizes;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Finished(address winner);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function _pay(address to, uint256 amount) internal {
        (bool sent, ) = to.call{value: amount}("");
        require(sent, "payment failed");
    }

    function fund() external payable onlyOwner {}

    function enter() external payable whenNotPaused returns (bytes32 stub) {
        require(msg.value == 0.2 ether && runners.length < 8, "entry");
        runners.push(msg.sender);
        stub = keccak256(abi.encodePacked(msg.sender, block.number, runners.length));
        stubs[stub] = msg.sender;
        startsAt = now - now % 1 hours + 1 hours;
    }

    function race() external {
        require(now >= startsAt, "wait");
        uint256 best;
        address winner;
        for (uint256 i; i < runners.length; i++) {
            uint256 speed = uint256(keccak256(abi.encodePacked(blockhash(block.number - 1), runners[i], i))) % 1000; // want weak-randomness
            if (speed >= best) {
                best = speed;
                winner = runners[i];
            }
        }
        prizes[winner] += runners.length * 0.18 ether;
        delete runners;
        emit Finished(winner);
    }

    function consolation(bytes32 stub) external {
        address who = stubs[stub];
        require(msg.sender == who, "caller");
        delete stubs[stub];
        if (uint256(keccak256(abi.encodePacked(now, stub))) % 20 == 0) prizes[who] += 0.3 ether; // want weak-randomness
    }

    function withdraw() external {
        uint256 amount = prizes[msg.sender];
        prizes[msg.sender] = 0;
        _pay(msg.sender, amount);
    }
}

contract Portraits {
    uint256[] pool;
    mapping(uint256 => address) public ownerOf;
    constructor(uint256[] memory ids) public { pool = ids; }

    function mint() external payable {
        require(msg.value == 1 ether);
        _give(uint256(keccak256(abi.encode(block.difficulty, now))) % pool.length); // want weak-randomness
    }

    function mintNext() external payable {
        require(msg.value == 1 ether && now > 1700000000);
        _give(pool.length - 1);
    }

    function _give(uint256 i) private {
        ownerOf[pool[i]] = msg.sender;
        pool[i] = pool[pool.length - 1];
        pool.pop();
    }
}
