// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IHub {
    function enter() external;
    function leave() external;
    function getFlag(bytes32 key) external view returns (bool);
    function setFlag(bytes32 key, bool value) external;
    function checkpoint(address account) external;
}

contract SharedHubLock {
    IHub private immutable hub;
    mapping(address => uint256) public owed;
    mapping(uint256 => address) public maker;
    mapping(uint256 => uint256) public escrow;

    constructor(IHub hub_) {
        hub = hub_;
    }

    modifier alone() {
        hub.enter();
        _;
        hub.leave();
    }

    function add() external payable alone {
        owed[msg.sender] += msg.value;
    }

    function take() external alone {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }

    function open(uint256 id) external payable alone {
        require(maker[id] == address(0));
        maker[id] = msg.sender;
        escrow[id] = msg.value;
    }

    function close(uint256 id, address to) external alone {
        require(maker[id] == msg.sender);
        (bool ok, ) = to.call{value: escrow[id]}("");
        require(ok);
        delete maker[id];
    }
}

contract FlagInAStore {
    bytes32 private constant BUSY = keccak256("busy");
    IHub private immutable store;
    mapping(address => uint256) public owed;

    constructor(IHub store_) {
        store = store_;
    }

    modifier alone() {
        _enter();
        _;
        store.setFlag(BUSY, false);
    }

    function _enter() private {
        require(!store.getFlag(BUSY));
        store.setFlag(BUSY, true);
    }

    function add() external payable alone {
        owed[msg.sender] += msg.value;
    }

    function take() external alone {
        uint256 amount = owed[msg.sender];
        require(amount > 0);
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        owed[msg.sender] = 0;
    }
}

contract CheckpointsAreNoLock {
    IHub private immutable gauge;
    mapping(address => uint256) public owed;

    constructor(IHub gauge_) {
        gauge = gauge_;
    }

    modifier tracked() {
        gauge.checkpoint(msg.sender);
        _;
        gauge.checkpoint(msg.sender);
    }

    function add() external payable tracked {
        owed[msg.sender] += msg.value;
    }

    function take() external tracked {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}(""); // want reentrancy
        require(ok);
        owed[msg.sender] = 0;
    }
}

contract DepthThatMustBeZero {
    uint256 private depth;
    mapping(address => uint256) public owed;

    modifier alone() {
        require(depth == 0);
        depth++;
        _;
        depth--;
    }

    function add() external payable alone {
        owed[msg.sender] += msg.value;
    }

    function take() external alone {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }
}

contract OncePerBlockAndOrigin {
    mapping(address => uint256) private lastBlock;
    mapping(address => uint256) public owed;

    modifier once() {
        require(lastBlock[tx.origin] < block.number);
        lastBlock[tx.origin] = block.number;
        _;
    }

    function add() external payable once {
        owed[msg.sender] += msg.value;
    }

    function take() external once {
        (bool ok, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok);
        owed[msg.sender] = 0;
    }
}
