pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

// A secret that is bound to no caller works for whoever has seen it once.
contract Strongbox {
    address owner = msg.sender;
    bytes32 secretHash;
    bytes32 announced;
    address payable treasury;
    IERC20 coin;
    mapping(address => uint256) saved;

    function configure(bytes32 secret, bytes32 next) external { require(msg.sender == owner); (secretHash, announced) = (secret, next); }
    function save(uint256 amount) external { coin.transferFrom(msg.sender, address(this), amount); saved[msg.sender] += amount; }
    function pay() external payable { treasury.transfer(msg.value); }

    function recover(string calldata phrase, address next) external { // want access-control
        require(keccak256(bytes(phrase)) == secretHash);
        owner = next;
    }
    function rescue(bytes32 code, address to, uint256 amount) external { // want access-control
        require(keccak256(abi.encodePacked(code)) == secretHash);
        coin.transfer(to, amount);
    }
    function redirect(string calldata phrase, address payable next) external { // want access-control
        if (keccak256(abi.encode(phrase)) != keccak256(abi.encode("open sesame"))) revert();
        treasury = next;
    }

    function recoverAs(string calldata phrase) external {
        require(keccak256(abi.encode(phrase, msg.sender)) == secretHash);
        owner = msg.sender;
    }
    function confirm(address payable next) external {
        require(keccak256(abi.encode(next)) == announced);
        treasury = next;
    }
}

contract Safe {
    bytes32 immutable lock;
    uint256 total;

    constructor(bytes32 hash) { lock = hash; }
    function fund() external payable { total += msg.value; }
    function open(string calldata word) external { // want access-control
        require(keccak256(bytes(word)) == lock);
        payable(msg.sender).transfer(address(this).balance);
    }
}

// Whoever shows the secret, the funds go where they were meant to.
contract HashedSwap {
    bytes32 immutable lock;
    address payable immutable taker;
    uint256 total;

    constructor(bytes32 hash, address payable to) { (lock, taker) = (hash, to); }
    function fund() external payable { total += msg.value; }
    function settle(bytes32 secret) external {
        require(sha256(abi.encode(secret)) == lock);
        taker.transfer(address(this).balance);
    }
}
