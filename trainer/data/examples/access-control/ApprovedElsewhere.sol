pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}
interface IBridge {
    function consume(uint256 sender, bytes calldata message) external;
    function deliver(bytes calldata message, bytes calldata attestation) external;
    function retire(bytes32 digest) external;
    function note(uint256 amount) external;
}

// A bridge, a timelock or a vote has agreed to what anyone then carries out.
contract Quay {
    address owner = msg.sender;
    IERC20 cargo;
    IBridge bridge;
    address payee;
    address announced;
    uint256 readyAt;
    mapping(bytes32 => uint256) scheduled;
    mapping(address => uint256) berths;

    function dock(uint256 amount) external {
        cargo.transferFrom(msg.sender, address(this), amount);
        berths[msg.sender] += amount;
        cargo.transfer(payee, amount / 100);
    }
    function announce(address next) external { require(msg.sender == owner); announced = next; readyAt = block.timestamp + 2 days; }
    function schedule(bytes32 digest) external { require(msg.sender == owner); scheduled[digest] = block.timestamp + 2 days; }

    function finishWithdrawal(address to, uint256 amount) external { bridge.consume(7, abi.encode(to, amount)); cargo.transfer(to, amount); }
    function finishDeposit(address to, uint256 amount) external { bridge.retire(keccak256(abi.encode(to, amount))); cargo.mint(to, amount); }
    function relay(bytes calldata message, bytes calldata attestation) external {
        bridge.deliver(message, attestation);
        (address to, uint256 amount) = abi.decode(message, (address, uint256));
        cargo.transfer(to, amount);
    }
    function confirmPayee(address next) external { require(next == announced && block.timestamp >= readyAt); payee = next; }
    function applyPayee(address next) external {
        bytes32 digest = keccak256(abi.encode(next));
        require(scheduled[digest] != 0 && scheduled[digest] <= block.timestamp);
        delete scheduled[digest];
        payee = next;
    }

    function withdrawNoted(address to, uint256 amount) external { bridge.note(amount); cargo.transfer(to, amount); } // want access-control
}
