// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.5 has them.
pragma solidity ^0.5.17;

contract Works {
    mapping(address => address[]) public made;
    mapping(address => uint256) public keys;
    address public registry;
    address owner = msg.sender;

    modifier isHuman() {
        address a = msg.sender;
        uint256 n;
        assembly {
            n := extcodesize(a)
        }
        require(n == 0, "humans only"); // want deployment-address
        _;
    }

    function buy() public payable isHuman {
        keys[msg.sender] += msg.value / 1 finney;
    }

    function produce(bytes memory code) public payable {
        address a;
        assembly {
            a := create(callvalue(), add(code, 0x20), mload(code)) // want deployment-address
        }
        made[msg.sender].push(a);
    }

    function assemble(bytes memory code) public payable {
        address a;
        bool failed;
        assembly {
            a := create(callvalue(), add(code, 0x20), mload(code))
            failed := iszero(extcodesize(a))
        }
        require(!failed);
        made[msg.sender].push(a);
    }

    function cast(bytes memory code, uint256 salt) public returns (address a) {
        assembly {
            a := create2(0, add(code, 0x20), mload(code), salt) // want deployment-address
        }
    }

    function mould(bytes memory code, uint256 salt) public returns (address a) {
        assembly {
            a := create2(0, add(code, 0x20), mload(code), salt)
            switch a
            case 0 {
                revert(0, 0)
            }
        }
    }

    function setRegistry(address next) public {
        require(msg.sender == owner && isContract(next));
        registry = next;
    }

    function refer(address friend) public payable {
        require(!isContract(msg.sender)); // want deployment-address
        keys[friend] += msg.value / 10 finney;
    }

    function isContract(address a) internal view returns (bool) {
        uint256 n;
        assembly {
            n := extcodesize(a)
        }
        return n != 0;
    }
}

contract Tournament {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    address[] public players;
    mapping(address => bool) public entered;
    mapping(address => uint256) public chips;
    mapping(address => address) public clubOf;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    modifier notContract() {
        require(codeSize(msg.sender) == 0, "contract");
        _;
    }

    modifier direct() {
        require(codeSize(msg.sender) == 0, "contract");
        require(msg.sender == tx.origin, "proxy");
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

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function codeSize(address who) internal view returns (uint256 size) {
        assembly {
            size := extcodesize(who)
        }
    }

    function enter() external payable whenNotPaused notContract { // want deployment-address
        require(msg.value == 0.1 ether && !entered[msg.sender] && players.length < 64);
        entered[msg.sender] = true;
        players.push(msg.sender);
    }

    function join() external payable whenNotPaused direct {
        require(msg.value == 0.1 ether && !entered[msg.sender] && players.length < 64);
        entered[msg.sender] = true;
        players.push(msg.sender);
    }

    function freeChips() external {
        if (codeSize(msg.sender) > 0) return; // want deployment-address
        if (chips[msg.sender] == 0) chips[msg.sender] = 1000;
    }

    function trialChips() external {
        if (codeSize(msg.sender) > 0 || msg.sender != tx.origin) return;
        if (chips[msg.sender] == 0) chips[msg.sender] = 1000;
    }

    function foundClub(bytes memory code) public payable {
        address club;
        assembly {
            club := create(callvalue(), add(code, 32), mload(code)) // want deployment-address
        }
        clubOf[msg.sender] = club;
    }

    function startClub(bytes memory code) public payable {
        address club;
        assembly {
            club := create(callvalue(), add(code, 32), mload(code))
        }
        require(codeSize(club) > 0, "failed");
        clubOf[msg.sender] = club;
    }

    function setBank(address bank) external onlyOwner {
        require(codeSize(bank) > 0);
        treasury = bank;
    }
}
